// Tapping and typing on the Wordif screen. Only a finished choice goes to the server.

import { announce } from "../core/feedback.js";
import { cue } from "../core/senses.js";
import { loadDraft, saveDraft } from "./draft.js";
import { flyToBox, shake, showerLetters } from "./effects.js";
import { guide, skipExample } from "./example.js";
import { letterOf } from "./keys.js";

const LONGEST_WORD = 5;

let form; // replaced, with everything in it, by each reply
let draft = [];
let guessing = false;
let sent = null; // the step under way
let submitNext = false; // Submit was pressed while a gold letter was still on its way
let tabbing = false;
let repliedAt = -Infinity;

const part = (name) => form.querySelector(`[data-part="${name}"]`);
const tiles = () => [...form.querySelectorAll(".wordif-tile")];
const path = () => new URL(form.action).pathname;
const screenId = () => [path(), form.elements.grid.value, form.elements.number.value].join();
const word = () => draft.map((index) => tiles()[index].dataset.letter).join("");
const isActive = (tile) => tile.dataset.look !== "grey" && tile !== sent?.tile;

// The next word can be begun the moment a gold letter is tapped.
function mode() {
  if (sent) return sent.do === "collect" ? "word" : "waiting";
  return guessing ? "guess" : form.dataset.phase;
}

function say(text, tone) {
  part("message").textContent = text;
  part("message").dataset.tone = tone;
}

function refuse(text) {
  say(text, "refusal");
  announce(text);
  shake(part("message"));
}

function show() {
  const now = mode();
  form.dataset.mode = now;
  for (const [index, tile] of tiles().entries()) {
    const usable = now === "gold" ? tile.dataset.look === "gold" : ["word", "guess"].includes(now);
    tile.setAttribute("aria-disabled", !(usable && isActive(tile)));
    tile.setAttribute("aria-pressed", draft.includes(index));
    tile.setAttribute("aria-haspopup", now === "guess" && "dialog");
    tile.toggleAttribute("data-leaving", tile === sent?.tile);
  }
  saveDraft(screenId(), draft);
  guide(form, word());
  if (!part("word")) return;
  const points = draft.reduce((sum, index) => sum + Number(tiles()[index].dataset.value), 0);
  part("word").textContent = word();
  part("points").textContent = points || "";
  part("delete").setAttribute("aria-disabled", !draft.length);
  part("submit").setAttribute("aria-disabled", !draft.length || now !== "word");
  part("token")?.setAttribute("aria-pressed", guessing);
}

function setDraft(next) {
  draft = next;
  const message = part("message");
  if (message.dataset.tone === "refusal") say(message.dataset.prompt, "plain");
  show();
}

function send(step) {
  if (sent) return;
  sent = step;
  form.elements.do.value = step.do;
  form.elements.text.value = step.text ?? "";
  show();
  htmx.trigger(form, "submit");
}

function submitWord() {
  if (mode() !== "word") return remind();
  if (!draft.length) return refuse(form.dataset.textEmpty);
  if (sent) submitNext = true;
  else send({ do: "word", text: word() });
}

function remind() {
  if (["gold", "last_chance"].includes(mode())) refuse(part("message").dataset.prompt);
}

function tap(tile) {
  const index = tiles().indexOf(tile);
  const { letter, look } = tile.dataset;
  if (!isActive(tile)) return;
  if (mode() === "gold" && look === "gold") send({ do: "collect", text: letter, tile });
  else if (mode() === "guess") askToGuess(tile);
  else if (mode() !== "word") remind();
  else if (draft.includes(index)) setDraft(draft.filter((other) => other !== index));
  else if (draft.length === LONGEST_WORD) refuse(form.dataset.textTooLong);
  else setDraft([...draft, index]);
}

function type(letter) {
  const free = (tile, index) => isActive(tile) && !draft.includes(index);
  const tile = tiles().find((tile, index) => tile.dataset.letter === letter && free(tile, index));
  if (tile) tap(tile);
  else if (mode() === "word") refuse(form.dataset.textNoTile.replace("{letter}", letter));
}

function deleteLetter() {
  if (mode() !== "word" || !draft.length) return;
  setDraft(draft.slice(0, -1));
  announce(
    draft.map((index) => tiles()[index].dataset.spoken).join(" ") || form.dataset.textCleared,
  );
}

function toggleToken() {
  const token = part("token");
  if (!token || sent) return;
  if (token.dataset.refusal) return refuse(token.dataset.refusal);
  guessing = !guessing;
  const { textGuess, textGuessOutlined } = form.dataset;
  const invitation = form.querySelector('[data-look="outlined"]') ? textGuessOutlined : textGuess;
  const text = guessing ? invitation : part("message").dataset.prompt;
  say(text, "plain");
  announce(text);
  setDraft([]);
  // The button that backs out disappears, and would take the focus with it.
  if (!guessing) token.focus();
}

function askToGuess(tile) {
  const { letter, look } = tile.dataset;
  const risk = part("risk");
  const known = look === "outlined" ? "outlined" : "ruledOut" in tile.dataset && "ruledOut";
  risk.textContent = risk.dataset[known || "unknown"];
  const dialog = part("ask");
  const title = dialog.querySelector("h2");
  title.textContent = title.dataset.text.replace("{letter}", letter);
  dialog.dataset.letter = letter;
  dialog.showModal();
}

const actions = {
  submit: submitWord,
  delete: deleteLetter,
  token: toggleToken,
  cancel: toggleToken,
  skip: () => skipExample(form),
  play_on: () => send({ do: "play_on" }),
  reveal: () => send({ do: "reveal" }),
  guess() {
    part("ask").close();
    send({ do: "guess", text: part("ask").dataset.letter });
  },
};

function onClick({ target }) {
  const button = form.contains(target) && target.closest("button");
  if (!button) return;
  if (button.matches(".wordif-tile")) tap(button);
  else actions[button.dataset.part]?.();
}

function onKey(event) {
  const { key, target } = event;
  const letter = letterOf(event, form.dataset.letters);
  const isShortcut = !letter && (event.ctrlKey || event.metaKey || event.altKey);
  if (isShortcut || mode() === "over") return;
  if (target.closest("input, textarea, select, dialog")) return;
  if (document.querySelector(".picker[open]")) return;
  if (key === "Tab") {
    tabbing = true;
    return;
  }
  // Enter presses a control that was reached by Tab. After typing or tapping, it submits the word.
  const pressesControl = target.closest("a, button, summary") && (tabbing || !draft.length);
  // Enter pressed twice must not go on to choose the gold letter that has just been given the focus.
  const isEcho = event.repeat || (!tabbing && performance.now() - repliedAt < 400);
  if (key === "Enter" && mode() === "gold" && isEcho) return event.preventDefault();
  if (letter) {
    tabbing = false;
    type(letter);
  } else if (key === "Enter" && !pressesControl) submitWord();
  else if (key === "Backspace") deleteLetter();
  else if (key === "Escape" && guessing) toggleToken();
  else if (key === "Escape" && mode() === "word") setDraft([]);
  else if (key === "?") toggleToken();
  else return;
  event.preventDefault();
}

function onReply() {
  if (form.isConnected) return;
  const [step, before, begun] = [sent, screenId(), draft];
  const hadFocus = document.activeElement !== document.body;
  form = document.getElementById("wordif-screen");
  repliedAt = performance.now();
  sent = null;
  guessing = false;
  const keep = screenId() === before || step?.do === "collect";
  draft = keep && mode() === "word" ? begun.filter((index) => isActive(tiles()[index])) : [];
  show();
  animate();
  sound();
  moveFocus(hadFocus);
  if (submitNext && draft.length) submitWord();
  submitNext = false;
}

function animate() {
  const placed = form.querySelector("[data-from-tile]");
  if (placed) flyToBox(tiles()[placed.dataset.fromTile], placed);
  if (part("message").dataset.tone === "refusal") shake(part("word") ?? part("message"));
  if (form.dataset.latest && form.dataset.award === "crown") {
    showerLetters(part("outcome"), form.elements.grid.value);
  }
}

function sound() {
  const { latest, phase, award } = form.dataset;
  if (!latest) return;
  if (award) cue("win");
  else if (phase === "lost") cue("lose");
  else if (latest === "word") cue(phase === "gold" ? "good" : "bad");
  else if (form.querySelector("[data-from-tile]")) cue("tap");
}

// htmx hands the focus back to the same control. Where the next move lies elsewhere, it goes there.
function moveFocus(hadFocus) {
  const next = {
    gold: form.querySelector('[data-look="gold"]'),
    last_chance: part("token"),
    lost: part("outcome"),
    over: part("outcome"),
  }[mode()];
  (next ?? (hadFocus ? null : part("ring")))?.focus({ preventScroll: true });
}

// A request that failed leaves the screen as it was, so the same step can be sent again.
function onRequestEnd({ detail }) {
  if (detail.elt !== form || !form.isConnected || !sent) return;
  if (sent.do === "collect") draft = [];
  sent = null;
  submitNext = false;
  show();
}

form = document.getElementById("wordif-screen");
draft = mode() === "word" ? loadDraft(screenId()) : [];
show();
document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
document.addEventListener("pointerdown", () => (tabbing = false));
// Not at the swap: until the new form has settled, submitting it would reload the page.
document.addEventListener("htmx:afterSettle", onReply);
document.addEventListener("htmx:afterRequest", onRequestEnd);
