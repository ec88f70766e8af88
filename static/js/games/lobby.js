// One tap accepts, so the list must not move under a finger. It also tells screen readers what is new.
import { announce } from "../core/feedback.js";

const SETTLE_MS = 500;
const list = document.getElementById("challenges");
const rows = () => [...list.querySelectorAll(".challenge")];
const wordsOf = (row) =>
  [...row.querySelectorAll(".who, .pace, .about")].map((part) => part.textContent).join(", ");
let tops = new Map();

list.addEventListener("htmx:beforeSwap", () => {
  tops = new Map(rows().map((row) => [row.id, row.getBoundingClientRect().top]));
});

list.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target !== list) return;
  for (const row of rows()) {
    const top = tops.get(row.id);
    if (top === undefined) announce(`${list.dataset.news} ${wordsOf(row)}`);
    if (Math.abs(top - row.getBoundingClientRect().top) < 8) continue;
    // A tap that was aimed at what stood here a moment ago would begin the wrong game.
    row.classList.add("settling");
    setTimeout(() => row.classList.remove("settling"), SETTLE_MS);
  }
});
