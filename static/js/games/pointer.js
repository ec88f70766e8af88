// Dragging a tile, by finger, pen or mouse: onto the board, between squares, and along the rack.

import { cellAt, SIZE, squareOf } from "../board/grid.js";
import * as hand from "./hand.js";
import { focusSquare } from "./keyboard.js";
import { byId, root, viewport } from "./page.js";
import { buttonOf, likenessOf, slotOf } from "./paint.js";
import { panNearEdge } from "./zoom.js";

const { draft } = hand;
const SLOP = 6; // pixels that a tap may wander
let drag = null;
let droppedAt = -Infinity;

function press(event) {
  droppedAt = -Infinity;
  if (drag || !event.isPrimary || event.button) return;
  const tile = draft.tiles[slotOf(event.target)] ?? draft.at(squareOf(event.target) ?? -1);
  if (!tile || event.target.closest("[data-away]")) return;
  drag = { tile, pointer: event.pointerId, x: event.clientX, y: event.clientY, ghost: null };
}

function move({ pointerId, clientX: x, clientY: y }) {
  if (drag?.pointer !== pointerId) return;
  if (!drag.ghost && Math.hypot(x - drag.x, y - drag.y) < SLOP) return;
  Object.assign(drag, { x, y });
  if (!drag.ghost) lift();
  drag.ghost.style.translate = `${x}px ${y}px`;
  showTarget();
}

function lift() {
  // The root outlives the rack and board, which the opponent's move may replace in mid-drag.
  root.setPointerCapture(drag.pointer);
  drag.ghost = likenessOf(drag.tile);
  drag.ghost.classList.add("ghost");
  drag.ghost.ariaHidden = true;
  root.append(drag.ghost);
  elementOf(drag.tile).toggleAttribute("data-lifted", true);
  const current = drag;
  requestAnimationFrame(function pan() {
    if (drag !== current) return;
    if (panNearEdge(drag.x, drag.y)) showTarget();
    requestAnimationFrame(pan);
  });
}

const elementOf = (tile) =>
  tile.square === null ? buttonOf(tile) : cellAt(viewport, tile.square).querySelector(".drafted");

/** What lies under the pointer: a `square`, a rack `slot`, or neither. */
function target() {
  const square = squareOf(document.elementFromPoint(drag.x, drag.y));
  const { top, bottom, left, width } = byId("rack").getBoundingClientRect();
  if (square !== null || drag.y < top - 16 || drag.y > bottom + 32) return { square, slot: null };
  const slot = Math.floor(((drag.x - left) / width) * 7);
  return { square, slot: Math.max(0, Math.min(draft.tiles.length - 1, slot)) };
}

// A finger hides the square beneath it, so its whole row and column light up.
function showTarget() {
  const { square, slot } = target();
  if (square !== drag.over) {
    drag.over = square;
    clearMarks("data-in-line");
    if (square !== null && !hand.isTaken(square)) {
      const column = square % SIZE;
      for (let at = 0; at < SIZE; at++) {
        cellAt(viewport, square - column + at).dataset.inLine = "";
        cellAt(viewport, at * SIZE + column).dataset.inLine = "";
      }
      cellAt(viewport, square).dataset.inLine = "target";
    }
  }
  const from = draft.tiles.indexOf(drag.tile);
  const to = slot ?? from;
  [...byId("rack").children].forEach((item, at) => {
    const shift = at === from ? to - from : (at < from && at >= to) - (at > from && at <= to);
    item.style.translate = `${shift * 100}%`;
  });
}

function clearMarks(attribute) {
  for (const element of root.querySelectorAll(`[${attribute}]`)) element.removeAttribute(attribute);
}

function release(event) {
  if (drag?.pointer !== event.pointerId) return;
  const { tile, ghost } = drag;
  const { square, slot } = target();
  drag = null;
  if (!ghost) return;
  ghost.remove();
  clearMarks("data-in-line");
  clearMarks("data-lifted");
  droppedAt = event.timeStamp;
  if (event.type === "pointercancel" || !draft.tiles.includes(tile)) hand.redraw();
  else drop(tile, square, slot);
}

function drop(tile, square, slot) {
  // A drag that ends where it began was an unsteady tap.
  if (tile.square === null && slot === draft.tiles.indexOf(tile)) return hand.tapSlot(slot);
  if (square !== null && square === tile.square) return hand.tapSquare(square);
  hand.cursor.aimed = false;
  if (square !== null) focusSquare(square);
  if (square === null) hand.recall(tile, slot ?? undefined);
  else if (hand.isTaken(square)) hand.redraw();
  else hand.place(tile, square);
}

export function listenToDrags() {
  root.addEventListener("pointerdown", press);
  addEventListener("pointermove", move);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  // Otherwise Chromium ends a quick drag with an unseen fling, and the next tap only stops that.
  const keep = (event) => drag?.ghost && event.cancelable && event.preventDefault();
  root.addEventListener("touchmove", keep, { passive: false });
  // Browsers follow a short drag with a click.
  const swallow = (event) => event.timeStamp - droppedAt < 100 && event.stopPropagation();
  root.addEventListener("click", swallow, { capture: true });
}
