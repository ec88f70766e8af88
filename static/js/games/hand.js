// What a player can do with their tiles, whether by finger, mouse or keyboard. Nothing here waits
// for the network: each change is drawn at once and then told to the page as "draft:changed".

import { CENTRE, letterAt, nameOf, stepFrom, wordsAt } from "../board/grid.js";
import { announce } from "../core/feedback.js";
import { cue } from "../core/senses.js";
import { chooseLetter } from "./blank_picker.js";
import { define } from "./definitions.js";
import { BLANK, Draft } from "./draft.js";
import { byId, root, text, viewport } from "./page.js";
import { adoptRack, describe, draw } from "./paint.js";

export const draft = new Draft(root.dataset.key);
/** Where typing goes. Once it is `aimed` by a tap, tapped rack tiles go there too. */
export const cursor = { square: CENTRE, down: false, aimed: false };
export let held = null;

export const isTaken = (square) => letterAt(viewport, square) !== "";

export function redraw() {
  draw(draft, held, cursor);
  draft.save();
  if (byId("draft").value === String(draft)) return;
  byId("draft").value = draft;
  byId("refusal").replaceChildren();
  htmx.trigger(byId("preview"), "draft:changed");
}

/** Carry the draft over to a board and rack that the server has just drawn. */
export function takeUp() {
  const letters = [...byId("rack").querySelectorAll("button")].map((one) => one.dataset.letter);
  const displaced = draft.reconcile(letters, isTaken);
  if (!draft.tiles.includes(held)) held = null;
  if (!draft.placed.length) cursor.aimed = false;
  adoptRack(draft);
  byId("draft").value = draft;
  redraw();
  // The same tiles can score differently on the new board.
  htmx.trigger(byId("preview"), "draft:changed");
  return displaced;
}

/** Say why something cannot be done, where the server's refusals are shown. */
export function refuse(message) {
  byId("refusal").textContent = message;
  announce(message);
}

/** Put a tile on a free square. False if it was a blank and no letter was chosen. */
export async function place(tile, square, as = tile.as) {
  if (tile.letter === BLANK && !as) {
    as = await chooseLetter();
    // The opponent may have moved while the picker was open.
    if (!as || isTaken(square) || !draft.tiles.includes(tile)) return false;
  }
  draft.place(tile, square, as);
  held = null;
  redraw();
  cue("tap");
  announce(text("placed", { tile: describe(tile), square: nameOf(square) }));
  return true;
}

export function recall(tile, slot = draft.tiles.indexOf(tile)) {
  const wasPlaced = tile.square !== null;
  draft.recall(tile);
  draft.moveToSlot(tile, slot);
  held = null;
  redraw();
  cue("lift");
  if (wasPlaced) announce(text("returned", { tile: describe(tile) }));
  else announceOrder();
}

export function recallAll() {
  if (draft.placed.length) {
    cue("lift");
    announce(text("recalled"));
  }
  draft.recallAll();
  letGo();
}

export function shuffle() {
  draft.shuffle();
  redraw();
  announceOrder();
}

export function letGo() {
  held = null;
  cursor.aimed = false;
  redraw();
}

/** The first square from the cursor on that holds no played tile, or null. */
export function nextFree(square = cursor.square) {
  while (square !== null && isTaken(square)) square = stepFrom(square, cursor.down);
  return square;
}

export function turnCursor() {
  cursor.down = !cursor.down;
  redraw();
  announceCursor();
}

export function tapSlot(slot) {
  const tile = draft.tiles[slot];
  if (held && (held.square !== null || tile.square !== null)) recall(held, slot);
  else if (tile.square !== null) recall(tile);
  else if (tile === held) letGo();
  else if (cursor.aimed) placeAtCursor(tile);
  else hold(tile);
}

export function tapSquare(square) {
  const tile = draft.at(square);
  const again = cursor.aimed && cursor.square === square;
  Object.assign(cursor, { square, aimed: false });
  if (isTaken(square)) {
    redraw();
    if (!held) define(wordsAt(viewport, square));
  } else if (held && held === tile) recall(tile);
  else if (held) place(held, square);
  else if (tile) hold(tile);
  else if (!draft.tiles.length) redraw();
  else {
    // Taps on one square go round: across, down, nothing.
    Object.assign(cursor, { aimed: !(again && cursor.down), down: again && !cursor.down });
    redraw();
    if (cursor.aimed) announceCursor();
  }
}

function hold(tile) {
  held = tile;
  redraw();
  announce(text("held", { tile: describe(tile) }));
}

async function placeAtCursor(tile) {
  const square = nextFree();
  if (square === null) return hold(tile);
  if (!(await place(tile, square))) return;
  const next = nextFree(stepFrom(square, cursor.down));
  Object.assign(cursor, { square: next ?? square, aimed: next !== null });
  redraw();
}

function announceCursor() {
  announce(text(cursor.down ? "down" : "across", { square: nameOf(cursor.square) }));
}

function announceOrder() {
  const tiles = draft.tiles
    .filter((tile) => tile.square === null)
    .map(({ letter }) => (letter === BLANK ? text("blank") : letter));
  announce(text("order", { tiles: tiles.join(", ") }));
}
