// The dialog in which a blank gets its letter, by a tap or from the keyboard.
import { joined, LETTERS, lettersOf, longerThan, standsAlone } from "../board/letters.js";
import { byId, text } from "./page.js";

const dialog = byId("blank-dialog");
const refusal = byId("blank-refusal");
let begun = "";
let answer = () => {};

/** Resolves to the chosen letter, or to "" if the dialog is dismissed. */
export function chooseLetter() {
  begun = "";
  refusal.replaceChildren();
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
  const letters = lettersOf(event).filter(standsAlone);
  if (!letters.length) return;
  event.preventDefault();
  const letter = joined(begun, letters.join("")) || letters.join("");
  if (!LETTERS.includes(letter)) {
    refusal.textContent = text(letters.length > 1 ? "twoTiles" : "noSuchLetter", {
      letter,
      letters: letter,
    });
    return;
  }
  if (!longerThan(letter).length) return choose(letter);
  // C may yet become CH, so it waits for Enter.
  begun = letter;
  dialog.querySelector(`[value="${letter}"]`).focus();
});
