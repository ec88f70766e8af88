// Which letter a key press stands for, in a language whose tiles are `letters`.

const MODIFIERS = ["Shift", "CapsLock", "Control", "Alt", "AltGraph"];
const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "");

let afterDeadKey = false;

/** A capital letter, or "" for any other key and for a shortcut. Call it for every key press. */
export function letterOf(event, letters) {
  const wasDead = afterDeadKey;
  if (!MODIFIERS.includes(event.key)) afterDeadKey = event.key === "Dead";
  // AltGr on Windows, and Option on a Mac, are how many keyboards reach Å, Ä and Ö.
  const composed = event.getModifierState("AltGraph") || (event.altKey && event.key > "\x7f");
  if (!composed && (event.ctrlKey || event.metaKey || event.altKey)) return "";
  if (!/^\p{L}\p{M}*$/u.test(event.key)) return "";
  const typed = event.key.toUpperCase().normalize("NFC");
  // Outside a text field a Mac neither applies a dead key nor says which accent it was. Ä sorts
  // before Å, which has a live key there.
  const accented = [...letters].filter((one) => one !== typed && withoutAccents(one) === typed);
  if (wasDead && accented.length) return accented.sort()[0];
  // The dictionary spells café as CAFE.
  return letters.includes(typed) ? typed : withoutAccents(typed);
}
