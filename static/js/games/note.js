// The private note. Each keystroke is kept in this browser until the server has it.
import { byId, root } from "./page.js";

const PAUSE = 700;
const RETRY_AFTER = 5_000;
const [form, field, status] = ["note-form", "note-text", "note-status"].map(byId);
const storageKey = `wordfeud-note-${root.dataset.key}`;

// {text, writer, edit, seen}, as games/services/notes.py takes them, or null if all is saved.
let unsaved = null;
let version = form.dataset.version;
let timer;

function keep(next) {
  unsaved = next;
  byId("note-tab").toggleAttribute("data-written", field.value.trim() !== "");
  try {
    if (unsaved) localStorage.setItem(storageKey, JSON.stringify(unsaved));
    else localStorage.removeItem(storageKey);
  } catch {
    // Storage is turned off, so it has only the sending to rely on.
  }
}

function say(text, trouble = false) {
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("refusal", trouble);
}

function saveAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

function edited() {
  const first = { writer: Math.random().toString(36).slice(2), edit: 0, seen: version };
  const last = unsaved ?? first;
  keep({ ...last, text: field.value, edit: last.edit + 1 });
  saveAfter(PAUSE);
}

/** The server's reply with its status, or null if there was none to read. */
async function send(note) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  const request = { method: "POST", body: new URLSearchParams(note), redirect: "error" };
  try {
    const headers = { "X-CSRFToken": token };
    const reply = await fetch(form.action, { ...request, headers, keepalive: true });
    return { code: reply.status, ...(await reply.json()) };
  } catch {
    return null;
  }
}

async function save() {
  clearTimeout(timer);
  const sent = unsaved;
  if (!sent) return;
  const reply = await send(sent);
  if (unsaved !== sent) return;
  if (reply?.code === 200) {
    version = reply.version;
    keep(null);
    say(sent.merged ?? form.dataset.saved);
  } else if (reply?.code === 409) merge(reply);
  else {
    say(reply?.message ?? form.dataset.unsent, true);
    if (reply?.code !== 422) saveAfter(RETRY_AFTER);
  }
}

/** Another tab or device wrote first. Its lines go above mine, so that typing can carry on. */
function merge({ text, version: theirs, message }) {
  const mine = new Set(field.value.split("\n"));
  const missing = text.split("\n").filter((line) => !mine.has(line));
  if (missing.length) field.setRangeText(`${missing.join("\n")}\n`, 0, 0);
  keep({ ...unsaved, text: field.value, edit: unsaved.edit + 1, seen: theirs, merged: message });
  save();
}

function restore() {
  try {
    const left = JSON.parse(localStorage.getItem(storageKey));
    if (typeof left?.text !== "string") return;
    field.value = left.text;
    keep(left);
    save();
  } catch {
    // Storage is turned off, so it holds nothing.
  }
}

export function listenToNote() {
  field.addEventListener("input", () => {
    say("");
    edited();
  });
  field.addEventListener("change", save);
  document.addEventListener("visibilitychange", save);
  for (const type of ["pagehide", "online"]) addEventListener(type, save);
  // Typing can begin before this script has arrived.
  if (field.value !== field.defaultValue) edited();
  else restore();
}
