// The dialog in which a blank gets its letter, by a tap or from the keyboard.
import { LETTERS, letterOf, longerThan } from "./letters.js";
import { byId } from "./page.js";

const dialog = byId("blank-dialog");
let begun = "";
let answer = () => {};

/** Resolves to the chosen letter, or to "" if the dialog is dismissed. */
export function chooseLetter() {
  begun = "";
  dialog.showModal();
  return new Promise((resolve) => (answer = resolve));
}

// The "close" event comes too late for the next key of someone who types fast.
function choose(letter) {
  dialog.close();
  answer(letter);
}

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  choose(event.submitter.value);
});
dialog.addEventListener("close", () => dialog.open || answer(""));

dialog.addEventListener("keydown", (event) => {
  const key = letterOf(event);
  const letter = LETTERS.includes(begun + key) ? begun + key : key;
  if (!key || !LETTERS.includes(letter)) return;
  event.preventDefault();
  if (!longerThan(letter).length) return choose(letter);
  // C may yet become CH, so it waits for Enter.
  begun = letter;
  dialog.querySelector(`[value="${letter}"]`).focus();
});
