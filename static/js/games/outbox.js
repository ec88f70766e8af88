// Chat messages on their way. They go one at a time, in order, and each is kept until it arrives.
const byId = (id) => document.getElementById(id);
const [form, field, list] = ["chat-form", "chat-text", "chat-outbox"].map(byId);
const storageKey = `chat-${byId("game").dataset.key}`;

// Each is {text, seen}. `seen` is the newest message on the page at the first try: by it the
// server tells a retry from the same words said again.
const waiting = stored();
let state = "idle"; // or "sending" or "failed", of the first in line
let onChange;

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey)) ?? [];
  } catch {
    return [];
  }
}

function store() {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(waiting));
  } catch {
    // Storage is turned off, so they last only as long as the page.
  }
}

function draw() {
  const lines = waiting.map(({ text }, place) => {
    const line = byId("chat-unsent").content.firstElementChild.cloneNode(true);
    line.querySelector("p").textContent = text;
    line.querySelector(".chat-sending").hidden = state === "failed";
    line.querySelector(".chat-failed").hidden = state !== "failed";
    line.querySelector("[data-discards]").dataset.discards = place;
    return line;
  });
  if (list.contains(document.activeElement)) byId("chat-scroll").focus();
  list.replaceChildren(...lines);
  store();
  onChange();
}

function sendNext() {
  if (state !== "sending") {
    state = waiting.length ? "sending" : "idle";
    if (waiting.length) htmx.trigger(form, "chat:send");
  }
  draw();
}

/** Whether the log shows the first in line, of which only the reply was lost. */
function hasArrived({ text, seen }) {
  return [...byId("chat-log").querySelectorAll(".mine")].some(
    (line) =>
      Number(line.dataset.id) > Number(seen) && line.querySelector("p").textContent === text,
  );
}

/** Calls `changed` whenever the unsent messages have been drawn anew. */
export function startOutbox(changed) {
  onChange = changed;

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value.trim().replace(/\s+/g, " ");
    if (text) waiting.push({ text });
    field.value = "";
    sendNext();
  });

  form.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
    waiting[0].seen ??= parameters.seen;
    store();
    parameters.text = waiting[0].text;
    parameters.seen = waiting[0].seen;
  });

  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    state = detail.successful ? "idle" : "failed";
    if (!detail.successful) return draw();
    waiting.shift();
    sendNext();
  });

  list.addEventListener("click", ({ target }) => {
    if (target.matches("[data-resends]")) sendNext();
    if (!target.matches("[data-discards]")) return;
    waiting.splice(Number(target.dataset.discards), 1);
    draw();
  });

  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    if (detail.target.id !== "chat-log" || state !== "failed") return;
    if (waiting.length && hasArrived(waiting[0])) sendNext();
  });

  const resume = () => waiting.length && sendNext();
  addEventListener("online", resume);
  // htmx has wired its triggers by the time that this event reaches the window.
  addEventListener("DOMContentLoaded", resume);
}
