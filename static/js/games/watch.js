// A watcher's page. Each change replaces the whole of #watched, so what a reader was at is put back.

import { letterAt, squareOf, wordsAt } from "../board/grid.js";
import { announce } from "../core/feedback.js";
import { define } from "./definitions.js";

const watch = document.getElementById("watch");
const moves = () => document.getElementById("moves");
// Counted from the first move, as new ones come in at the top.
const words = () => [...moves().querySelectorAll("button")].reverse();
const news = () => document.getElementById("news").textContent.trim();

let told = news();
let focused = -1;
let fromEnd = null; // how far the list of moves is from its end, if it was scrolled

watch.addEventListener("focusin", ({ target }) => {
  focused = words().indexOf(target);
});
document.addEventListener("pointerdown", () => {
  focused = -1;
});
watch.addEventListener(
  "scroll",
  ({ target }) => {
    fromEnd = target.scrollTop ? target.scrollHeight - target.scrollTop : null;
  },
  { capture: true },
);

watch.addEventListener("htmx:afterSettle", () => {
  if (fromEnd !== null) moves().scrollTop = moves().scrollHeight - fromEnd;
  if (document.activeElement === document.body) words()[focused]?.focus({ preventScroll: true });
  if (news() !== told) announce(news());
  told = news();
});

watch.addEventListener("click", ({ target }) => {
  const square = squareOf(target);
  if (square !== null && letterAt(watch, square)) define(wordsAt(watch, square));
});

// Only the big screen has this button.
const fullScreen = document.getElementById("full-screen");
if (fullScreen) {
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.addEventListener("click", () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  );
}
