// Shows a draft on the server's board and rack.
import { cellAt, nameOf } from "../board/grid.js";
import { prefersStill } from "../core/senses.js";
import { byId, text, viewport } from "./page.js";

const buttons = new Map(); // tile -> its button in the rack
const labels = new WeakMap(); // button or cell -> what the server called it
const pieces = new Map(); // tile -> its likeness on the board

export const buttonOf = (tile) => buttons.get(tile);
export const slotOf = (element) => [...byId("rack").children].indexOf(element.closest("#rack li"));
export const describe = (tile, as = tile.as) =>
  as ? text("blankAs", { letter: as }) : labels.get(buttonOf(tile));

/** Pair each tile with a button of a rack that has just arrived. */
export function adoptRack(draft) {
  const free = [...byId("rack").querySelectorAll("button")];
  buttons.clear();
  pieces.clear();
  for (const tile of draft.tiles) {
    const [button] = free.splice(
      free.findIndex((one) => one.dataset.letter === tile.letter),
      1,
    );
    buttons.set(tile, button);
    labels.set(button, button.getAttribute("aria-label"));
    byId("rack").append(button.parentElement);
  }
}

/** A copy of a tile that is only for looking at. */
export function likenessOf(tile, as = tile.as) {
  const button = buttonOf(tile);
  const piece = document.createElement("b");
  piece.className = button.className;
  piece.innerHTML = button.innerHTML;
  if (as) piece.textContent = as;
  if (as?.length > 1) piece.classList.add("wide");
  return piece;
}

export function draw(draft, held, cursor) {
  drawRack(draft, held);
  drawBoard(draft, held);
  drawCursor(cursor);
}

function drawRack(draft, held) {
  for (const tile of draft.tiles) {
    const button = buttonOf(tile);
    const away = tile.square !== null;
    const label = away && text("away", { tile: describe(tile), square: nameOf(tile.square) });
    button.toggleAttribute("data-away", away);
    button.setAttribute("aria-label", label || labels.get(button));
    button.setAttribute("aria-pressed", tile === held);
  }
  const rack = byId("rack");
  const slots = draft.tiles.map((tile) => buttonOf(tile).parentElement);
  const before = slots.map((slot) => slot.getBoundingClientRect().left);
  for (const slot of slots) slot.style.translate = "";
  if (slots.every((slot, index) => slot === rack.children[index])) return;
  const focused = document.activeElement;
  rack.append(...slots);
  if (rack.contains(focused)) focused.focus();
  if (prefersStill()) return;
  slots.forEach((slot, index) => {
    const translate = [`${before[index] - slot.getBoundingClientRect().left}px`, "0"];
    slot.animate({ translate }, { duration: 180, easing: "ease-out" });
  });
}

function drawBoard(draft, held) {
  const cellFor = (tile) => (tile.square === null ? null : cellAt(viewport, tile.square));
  for (const [tile, piece] of pieces) {
    const cell = piece.parentElement;
    if (cell === cellFor(tile) && piece.dataset.as === (tile.as ?? "")) continue;
    cell.setAttribute("aria-label", labels.get(cell));
    piece.remove();
    pieces.delete(tile);
  }
  for (const tile of draft.placed) {
    if (!pieces.has(tile)) {
      const [cell, piece] = [cellFor(tile), likenessOf(tile)];
      piece.classList.add("drafted");
      piece.dataset.as = tile.as ?? "";
      const square = cell.getAttribute("aria-label");
      labels.set(cell, square);
      cell.setAttribute("aria-label", text("drafted", { square, tile: describe(tile) }));
      cell.append(piece);
      pieces.set(tile, piece);
    }
    pieces.get(tile).classList.toggle("held", tile === held);
  }
}

// The cursor's square is also the board's one stop for the Tab key.
function drawCursor({ square, down, aimed }) {
  const cell = cellAt(viewport, square);
  for (const old of viewport.querySelectorAll("[data-cursor]")) {
    if (old === cell) continue;
    old.tabIndex = -1;
    delete old.dataset.cursor;
  }
  cell.tabIndex = 0;
  cell.dataset.cursor = down ? "down" : "across";
  viewport.toggleAttribute("data-aimed", aimed);
}
