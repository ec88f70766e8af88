// The game's alphabet, and how keys spell it. The server's words/lexicon/alphabets.py supplies both.

const picker = document.querySelector(".letter-picker");
export const LETTERS = [...picker.querySelectorAll("button")].map((button) => button.value);

const SPELLINGS = new Map(
  Object.entries(JSON.parse(picker.dataset.spellings)).flatMap(([plain, characters]) =>
    [...characters].map((character) => [character, plain]),
  ),
);
const isAccent = (text) => /^\p{M}+$/u.test(text);

/** `text` in the letters that the dictionary writes it with. One that has no tile is left as it is. */
export const spell = (text) =>
  [...text.toUpperCase().normalize("NFC")].map((one) => SPELLINGS.get(one) ?? one).join("");

let afterDeadKey = false;
document.addEventListener("keydown", ({ key }) => {
  if (!["Shift", "CapsLock", "Control", "Alt", "AltGraph"].includes(key))
    afterDeadKey = key === "Dead";
});

/** The letters that a key press stands for: none, one, two for ß, or an accent that came alone. */
export function lettersOf(event) {
  // AltGr on Windows, and Option on a Mac, are how many keyboards reach Å, Ñ or Ç.
  const composed = event.getModifierState("AltGraph") || (event.altKey && event.key > "\x7f");
  if (!composed && (event.ctrlKey || event.metaKey || event.altKey)) return [];
  if (isAccent(event.key)) return [event.key];
  if (!/^\p{L}\p{M}*$/u.test(event.key)) return [];
  // Outside a text field a Mac neither applies a dead key nor says which accent it was.
  const bare = afterDeadKey && /^[a-z]$/i.test(event.key);
  return [...((bare && accented(event.key.toUpperCase())) || spell(event.key))];
}

/** The tile that is `letter` with an accent. Ä comes before Å, which has a live key on a Mac. */
const accented = (letter) =>
  LETTERS.filter(
    (other) => other !== letter && other.length === 1 && other.normalize("NFD")[0] === letter,
  ).sort()[0];

/** What `next` makes of the letter before it, as H makes CH of C and ¨ makes Ä of A; or "". */
export function joined(letter, next) {
  const both = spell(letter + next);
  return both !== letter && (isAccent(next) || LETTERS.includes(both)) ? both : "";
}

/** Whether `letter` can take a square, as an accent by itself cannot. */
export const standsAlone = (letter) => !isAccent(letter);

/** The two-character tiles, such as CH, that begin with `letter`. */
export const longerThan = (letter) =>
  LETTERS.filter((other) => other !== letter && other.startsWith(letter));
