// The replay: arrow keys step through it, and a tap on a word shows its meaning.

import { letterAt, squareOf, wordsAt } from "../board/grid.js";
import { define } from "./definitions.js";

const replay = document.getElementById("replay");
const moves = document.getElementById("moves");

function showCurrentMove() {
  const { turn } = document.getElementById("position").dataset;
  for (const line of moves.children) {
    const current = line.dataset.number === turn;
    line.ariaCurrent = current ? "step" : null;
    if (current) moves.scrollTop = line.offsetTop - moves.clientHeight / 2;
  }
}

replay.addEventListener("htmx:afterSwap", showCurrentMove);

replay.addEventListener("click", ({ target }) => {
  const square = squareOf(target);
  if (square !== null && letterAt(replay, square)) define(wordsAt(replay, square));
});

document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const link = { ArrowLeft: "to-previous", ArrowRight: "to-next" }[key];
  if (!link || altKey || metaKey || target.closest("input")) return;
  replay.querySelector(`#${link}:not([aria-disabled])`)?.click();
});

showCurrentMove();
