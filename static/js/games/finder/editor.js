// Setting up a board by finger, mouse or keyboard, and looking through its best plays.

import { CENTRE, cellAt, squareForKey, squareOf, stepFrom } from "../../board/grid.js";
import { joined, LETTERS, lettersOf, standsAlone } from "../../board/letters.js";
import { announce, toast } from "../../core/feedback.js";
import {
  form,
  layout,
  palette,
  SQUARES,
  STANDARD,
  showFlags,
  stage,
  tiles,
  update,
} from "./setup.js";

const plays = document.getElementById("plays");
const tool = (name) => palette.querySelector(`[data-tool="${name}"]`);
const isOn = (button) => button.getAttribute("aria-pressed") === "true";
const brush = () => palette.querySelector('[data-bonus][aria-pressed="true"]');
let cursor = CENTRE;
/** The square last typed on, while another letter could still join it, as H joins C. */
let typed = null;

function showCursor() {
  for (const cell of stage.querySelectorAll("td[tabindex='0']")) {
    cell.tabIndex = -1;
    cell.removeAttribute("aria-selected");
  }
  const cell = cellAt(stage, cursor);
  cell.tabIndex = 0;
  if (!palette.hidden && !brush()) cell.setAttribute("aria-selected", true);
  stage.classList.toggle("down", isOn(tool("down")));
  if (stage.contains(document.activeElement)) cell.focus();
}

/** The plays that were found belong to the board as it was, so they make way for the keys. */
function edit() {
  if (!palette.hidden) return;
  plays.remove();
  palette.hidden = false;
  update();
}

function press(button, on = !isOn(button)) {
  button?.setAttribute("aria-pressed", on);
}

function put(square, tile) {
  edit();
  tiles[square] = tile;
  update([square]);
  announce(cellAt(stage, square).getAttribute("aria-label"));
}

function write(letter) {
  press(brush(), false);
  put(cursor, isOn(tool("blank")) ? letter.toLowerCase() : letter);
  press(tool("blank"), false);
  cursor = stepFrom(cursor, isOn(tool("down"))) ?? cursor;
}

function type(letter) {
  const begun = typed === null ? "" : tiles[typed];
  const both = begun && joined(begun.toUpperCase(), letter);
  if (both) put(typed, begun === begun.toUpperCase() ? both : both.toLowerCase());
  else if (LETTERS.includes(letter)) {
    typed = cursor;
    write(letter);
  } else if (standsAlone(letter)) {
    typed = null;
    toast(form.dataset.noSuchLetter.replace("{letter}", letter));
  }
}

function erase() {
  if (!tiles[cursor]) cursor = stepFrom(cursor, isOn(tool("down")), -1) ?? cursor;
  put(cursor, "");
}

function choose(square) {
  const again = square === cursor && !palette.hidden;
  edit();
  cursor = square;
  const bonus = brush()?.dataset.bonus;
  if (bonus) {
    layout[square] = layout[square] === bonus ? "." : bonus;
    put(square, tiles[square]);
  } else if (again) press(tool("down"));
}

function setAll(cells, valueAt) {
  for (const square of SQUARES) cells[square] = valueAt(square);
  update();
}

const tools = {
  down: press,
  blank: press,
  erase,
  clear: ({ dataset }) => confirm(dataset.question) && setAll(tiles, () => ""),
  plain: () => setAll(layout, () => "."),
  standard: () => setAll(layout, (square) => STANDARD[square]),
};

// The cursor starts on the centre unasked, so a first tap there must not turn it.
let tapped = false;
stage.addEventListener("click", ({ target }) => {
  const square = squareOf(target);
  if (square === null) return;
  if (!tapped) cursor = null;
  tapped = true;
  typed = null;
  choose(square);
  showCursor();
  cellAt(stage, cursor).focus();
});

stage.addEventListener("keydown", (event) => {
  const letters = lettersOf(event);
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift";
  if (!letters.length && modified) return;
  if (!letters.length) typed = null;
  const square = squareForKey(event.key, cursor);
  if (letters.length) letters.forEach(type);
  else if (square !== null) cursor = square;
  else if (event.key === "Backspace") erase();
  else if (event.key === "Delete") put(cursor, "");
  else if (event.key === "?" || event.key === "*") press(tool("blank"));
  else if (event.key === " " || event.key === "Enter") choose(cursor);
  else return;
  event.preventDefault();
  showCursor();
});

palette.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (!button) return;
  typed = null;
  if (button.value) write(button.value);
  else if (button.dataset.tool) tools[button.dataset.tool](button);
  else {
    const on = !isOn(button);
    press(brush(), false);
    press(button, on);
  }
  showCursor();
  // After a click, though not after Enter on the button, typing carries on on the board.
  if (detail) cellAt(stage, cursor).focus({ preventScroll: true });
});
palette.querySelector("details").addEventListener("toggle", () => {
  press(brush(), false);
  showCursor();
});

// A play that was asked for before the board was touched must not be drawn over the edit.
stage.addEventListener("htmx:beforeSwap", (event) => plays.isConnected || event.preventDefault());

plays?.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful || !plays.isConnected) return;
  plays.querySelector("[aria-current]").removeAttribute("aria-current");
  detail.elt.setAttribute("aria-current", true);
  showCursor();
});

palette.hidden = Boolean(plays);
showFlags();
showCursor();
