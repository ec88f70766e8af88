// The replay: arrow keys step through it, and a tap on a word shows its meaning.
import { define } from "./definitions.js";
import { letterAt, squareOf, wordsAt } from "./grid.js";

const replay = document.getElementById("replay");
const moves = document.getElementById("moves");

function showCurrentMove() {
  const { turn } = document.getElementById("position").dataset;
  for (const line of moves.children) {
    const current = line.dataset.number === turn;
    line.ariaCurrent = current ? "step" : null;
    if (current) moves.scrollTop = line.offsetTop - moves.clientHeight / 2;
  }
  return turn;
}

replay.addEventListener("htmx:afterSwap", () => {
  history.replaceState(null, "", `?turn=${showCurrentMove()}`);
});

replay.addEventListener("click", ({ target }) => {
  const square = squareOf(target);
  if (square !== null && letterAt(replay, square)) define(wordsAt(replay, square));
});

document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const link = { ArrowLeft: "to-previous", ArrowRight: "to-next" }[key];
  if (link && !altKey && !metaKey && !target.closest("input")) document.getElementById(link).click();
});

showCurrentMove();
