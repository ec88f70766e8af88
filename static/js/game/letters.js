// The game's alphabet, and how keys spell it.

export const LETTERS = [...document.querySelectorAll(".letter-picker button")].map(
  (button) => button.value,
);

/** The letter that a key press stands for, or "". An accent is dropped unless it has a tile. */
export function letterOf(event) {
  // AltGr on Windows, and Option on a Mac, are how many keyboards reach Å, Ñ or Ç.
  const composed = event.getModifierState("AltGraph") || (event.altKey && event.key > "\x7f");
  if (!composed && (event.ctrlKey || event.metaKey || event.altKey)) return "";
  const key = event.key.normalize("NFC");
  if (!/^\p{L}$/u.test(key)) return "";
  const letter = key.toUpperCase();
  return LETTERS.includes(letter) ? letter : letter.normalize("NFD")[0];
}

/** The two-character tiles, such as CH, that begin with `letter`. */
export const longerThan = (letter) =>
  LETTERS.filter((other) => other !== letter && other.startsWith(letter));
