// The board that is being set up: its tiles and bonus squares, on the page and in the form.
import { CENTRE, SIZE, cellAt, nameOf } from "../game/grid.js";

export const form = document.getElementById("editor");
export const stage = document.getElementById("stage");
export const palette = document.getElementById("palette");

const given = JSON.parse(document.getElementById("setup").textContent);
export const SQUARES = [...Array(SIZE * SIZE).keys()];
export const STANDARD = [...given.standard];
/** By square: a tile's letter, in lower case for a blank, or "". */
export const tiles = SQUARES.map((square) => given.tiles[square] ?? "");
export const layout = [...given.layout];

const keyFor = (letter) => palette.querySelector(`.letter-picker [value="${letter}"]`);

/** Show `squares` as they now are, and put the whole board in the form. */
export function update(squares = SQUARES) {
  for (const square of squares) draw(square);
  const written = tiles.map((tile) => (tile.length > 1 ? `[${tile}]` : tile || "."));
  form.elements.board.value = tiles.some(Boolean) ? inRows(written) : "";
  form.elements.layout.value = layout.join("") === given.standard ? "" : inRows(layout);
}

const inRows = (cells) =>
  Array.from({ length: SIZE }, (_, row) => cells.slice(row * SIZE, (row + 1) * SIZE).join("")).join("\n");

// The keys are drawn and worded by the server, so a square takes its look and its name from them.
function draw(square) {
  const cell = cellAt(stage, square);
  const bonus = palette.querySelector(`[data-bonus="${layout[square]}"]`)?.dataset;
  const told = [nameOf(square)];
  if (tiles[square]) {
    const letter = tiles[square].toUpperCase();
    const tile = keyFor(letter).firstElementChild.cloneNode(true);
    const blank = letter !== tiles[square];
    told.push(blank ? keyFor(letter).dataset.asBlank : tile.getAttribute("aria-label"));
    for (const name of ["role", "aria-label"]) tile.removeAttribute(name);
    if (blank) tile.textContent = letter;
    tile.classList.toggle("blank", blank);
    cell.className = "";
    cell.replaceChildren(tile);
  } else if (square === CENTRE && !bonus) {
    told.push(form.dataset.centre);
    cell.className = "centre";
    cell.textContent = "★";
  } else {
    cell.className = bonus?.class ?? "";
    cell.textContent = bonus?.label ?? "";
  }
  if (bonus) told.push(bonus.name);
  cell.setAttribute("aria-label", told.join(", "));
}
