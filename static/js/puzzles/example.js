// The offer of the example, and the pointer that leads through it.

import { recall, remember } from "./remembered.js";

/** Whoever has opened the example, or skipped it, is not asked again. */
export function guide(form, word) {
  if (form.querySelector(".wordif-lesson")) remember("example", "seen");
  if (recall("example")) form.querySelector('[data-part="offer"]')?.remove();

  const { suggestion = "", mode } = form.dataset;
  const next = mode === "word" && suggestion.startsWith(word) && suggestion[word.length];
  for (const tile of form.querySelectorAll(".wordif-tile")) {
    tile.toggleAttribute("data-next", tile.dataset.letter === next);
  }
}

export function skipExample(form) {
  remember("example", "skipped");
  form.querySelector('[data-part="offer"]').remove();
  form.querySelector('[data-part="ring"]').focus({ preventScroll: true });
}
