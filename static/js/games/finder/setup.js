// The board that is being set up: its tiles and bonus squares, on the page and in the form.
import { CENTRE, cellAt, nameOf, SIZE } from "../../board/grid.js";
import { spell } from "../../board/letters.js";
import { keep } from "./keeping.js";

export const form = document.getElementById("editor");
export const stage = document.getElementById("stage");
export const palette = document.getElementById("palette");

const given = JSON.parse(document.getElementById("setup").textContent);
export const SQUARES = [...Array(SIZE * SIZE).keys()];
export const STANDARD = [...given.standard];
/** By square: a tile as it was written, in lower case for a blank, or "". It may be another language's. */
export const tiles = SQUARES.map((square) => given.tiles[square] ?? "");
export const layout = [...given.layout];

const keys = new Map(
  [...palette.querySelectorAll(".letter-picker button")].map((key) => [key.value, key]),
);
const isStray = (tile) => tile !== "" && !keys.has(spell(tile));
/** The squares that the server's messages are about. */
let flagged = given.flagged;

/** Draw what the server's board leaves out: tiles that this language lacks, and the flags. */
export function showFlags() {
  for (const square of flagged) draw(square);
}

/** Show `squares` as they now are, and put the whole board in the form and the address. */
export function update(squares = SQUARES) {
  // Any edit may have mended what the server found, except for the tiles that are still strays.
  const before = flagged;
  flagged = flagged.filter((square) => isStray(tiles[square]));
  for (const square of [...squares, ...before]) draw(square);
  // Hidden and not removed, so that the board stays under the finger.
  if (!flagged.length) document.getElementById("problems")?.classList.add("mended");
  const written = tiles.map((tile) => (tile.length > 1 ? `[${tile}]` : tile || "."));
  form.elements.board.value = tiles.some(Boolean) ? inRows(written) : "";
  form.elements.layout.value = layout.join("") === given.standard ? "" : inRows(layout);
  keep();
}

const inRows = (cells) =>
  Array.from({ length: SIZE }, (_, row) => cells.slice(row * SIZE, (row + 1) * SIZE).join("")).join(
    "\n",
  );

// The keys are drawn and worded by the server, so a square takes its look and its name from them.
function draw(square) {
  const cell = cellAt(stage, square);
  const bonus = palette.querySelector(`[data-bonus="${layout[square]}"]`)?.dataset;
  const told = [nameOf(square)];
  if (isStray(tiles[square])) {
    told.push(tiles[square], form.dataset.stray);
    cell.className = "";
    cell.replaceChildren(
      Object.assign(document.createElement("b"), { className: "tile", textContent: tiles[square] }),
    );
  } else if (tiles[square]) {
    const letter = spell(tiles[square]);
    const tile = keys.get(letter).firstElementChild.cloneNode(true);
    const blank = tiles[square] === tiles[square].toLowerCase();
    told.push(blank ? keys.get(letter).dataset.asBlank : tile.getAttribute("aria-label"));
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
  if (flagged.includes(square)) cell.setAttribute("aria-invalid", true);
  else cell.removeAttribute("aria-invalid");
}
