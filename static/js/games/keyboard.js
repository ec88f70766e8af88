// Playing from the keyboard: go to a square, choose a direction, type the word.

import { cellAt, letterAt, squareForKey, squareOf, stepFrom } from "../board/grid.js";
import { joined, LETTERS, lettersOf, longerThan, standsAlone } from "../board/letters.js";
import { BLANK } from "./draft.js";
import * as hand from "./hand.js";
import { byId, isOver, root, text, viewport } from "./page.js";
import { slotOf } from "./paint.js";

const { cursor, draft } = hand;
/** The last keystroke: its `letter`, where the cursor was before it, and the `tile` that it placed. */
let last = null;
/** The cursor cannot leave the board, so it stays on a tile typed at the edge. */
let atEdge = false;

export function focusCursor() {
  cellAt(viewport, cursor.square).focus();
}

/** Focus a square that was pointed at, so that typing and Enter carry on from there. */
export function focusSquare(square) {
  const cell = cellAt(viewport, square);
  if (square !== cursor.square) cell.tabIndex = -1;
  cell.focus({ preventScroll: true });
}

function goTo(square) {
  cursor.square = square;
  hand.redraw();
  focusCursor();
}

function advanceFrom(square) {
  const next = stepFrom(square, cursor.down);
  atEdge = next === null;
  goTo(next ?? square);
}

function forget() {
  last = null;
  atEdge = false;
}

/** Lay all of one key's letters or none, since half of ß would spell another word. */
function typeLetters(letters) {
  const before = { tiles: draft.tiles.map((tile) => ({ ...tile })), square: cursor.square, atEdge };
  for (const letter of letters) {
    const refusal = typeLetter(letter);
    if (!refusal) continue;
    if (letters.length > 1) {
      for (const [slot, tile] of draft.tiles.entries()) Object.assign(tile, before.tiles[slot]);
      [last, atEdge] = [null, before.atEdge];
      goTo(before.square);
    }
    return hand.refuse(refusal);
  }
}

/** Why the letter cannot be laid, if it cannot. */
function typeLetter(letter) {
  const both = last && joined(last.letter, letter);
  if (both) {
    if (last.tile) draft.recall(last.tile);
    letter = both;
    atEdge = last.atEdge;
    goTo(last.from);
  }
  if (!standsAlone(letter)) return;
  last = { letter, from: cursor.square, atEdge, tile: null };
  // A letter that is already on the board can be typed or left out.
  const under = letterAt(viewport, cursor.square);
  if (under === letter && !atEdge) return advanceFrom(cursor.square);
  if (!LETTERS.includes(letter)) return text("noSuchLetter", { letter });
  const replaced = draft.at(hand.nextFree() ?? -1);
  const find = (wanted) => (replaced?.letter === wanted ? replaced : draft.spare(wanted));
  const tile = find(letter) ?? find(BLANK);
  if (tile && nextSquare() === null) return text("edge");
  if (tile) typeTile(tile, tile.letter === BLANK ? letter : null);
  else if (!longerThan(letter).some((longer) => longer === under || draft.spare(longer))) {
    return text("missing", { letter });
  }
}

const nextSquare = () => (atEdge ? null : hand.nextFree());

function typeTile(tile, as) {
  const square = nextSquare();
  if (square === null) return hand.refuse(text("edge"));
  const placing = hand.place(tile, square, as);
  if (tile.letter === BLANK && !as) return placing.then((done) => done && advanceFrom(square));
  if (last) last.tile = tile;
  advanceFrom(square);
}

function backspace() {
  let square = last?.tile?.square ?? cursor.square;
  if (!draft.at(square)) {
    do square = stepFrom(square, cursor.down, -1);
    while (square !== null && hand.isTaken(square));
  }
  forget();
  if (square === null) return;
  if (draft.at(square)) hand.recall(draft.at(square));
  goTo(square);
}

function activate() {
  if (hand.held || hand.isTaken(cursor.square) || draft.at(cursor.square)) {
    hand.tapSquare(cursor.square);
  } else hand.turnCursor();
}

/** Each of these is true if it used the key. */
function typingKey(event) {
  const letters = lettersOf(event);
  if (letters.length) {
    typeLetters(letters);
    return true;
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  const numbered = /^[1-7]$/.test(event.key) && draft.tiles[event.key - 1];
  if (event.key === "Backspace") backspace();
  else if (event.key === "Escape") stepBack();
  else if (event.key === BLANK || numbered) {
    last = null;
    const tile = numbered || draft.spare(BLANK);
    if (tile) typeTile(tile, tile.as);
    else hand.refuse(text("noBlank"));
  } else return false;
  return true;
}

function stepBack() {
  const start = Math.min(...draft.placed.map((tile) => tile.square));
  forget();
  if (hand.held) return hand.letGo();
  hand.recallAll();
  if (Number.isFinite(start) && viewport.contains(document.activeElement)) goTo(start);
}

function boardKey({ key, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey) return false;
  const square = squareForKey(key, cursor.square);
  if (square !== null) {
    cursor.aimed = false;
    goTo(square);
  } else if (key === "Enter" && draft.placed.length && !hand.held) byId("play").click();
  else if (key === "Enter" || key === " ") activate();
  else if (key === "Delete" && draft.at(cursor.square)) hand.recall(draft.at(cursor.square));
  else return false;
  forget();
  return true;
}

function rackKey({ key, shiftKey, altKey, metaKey, target }) {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!by || altKey || metaKey) return false;
  const slot = slotOf(target);
  const to = Math.max(0, Math.min(draft.tiles.length - 1, slot + by));
  if (shiftKey) hand.recall(draft.tiles[slot], to);
  else byId("rack").children[to].firstChild.focus();
  return true;
}

export function listenToKeys() {
  const area = root.querySelector(".play");
  area.addEventListener("keydown", (event) => {
    const meanings = byId("definitions");
    if (!meanings.hidden && !["Tab", "Shift"].includes(event.key)) {
      meanings.hidden = true;
      if (event.key === "Escape") return;
    }
    const used =
      (squareOf(event.target) !== null && boardKey(event)) ||
      (event.target.closest("#rack") && rackKey(event)) ||
      (!isOver() && typingKey(event));
    if (used) event.preventDefault();
  });
  area.addEventListener("pointerdown", forget);
  // A screen reader can move the focus by itself.
  viewport.addEventListener("focusin", ({ target }) => {
    const square = squareOf(target);
    if (square === null || square === cursor.square) return;
    forget();
    Object.assign(cursor, { square, aimed: false });
    hand.redraw();
  });
}
