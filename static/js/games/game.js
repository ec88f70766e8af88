// The Wordfeud game page. The server draws it and judges every move; this drafts one.

import { cue, prefersStill } from "../core/senses.js";
import * as hand from "./hand.js";
import { listenToDrafting } from "./input.js";
import { focusCursor } from "./keyboard.js";
import { markNewTurn } from "./moments.js";
import { listenToNote } from "./note.js";
import { byId, isMyTurn, isOver, root, text } from "./page.js";
import { buttonOf, describe, likenessOf } from "./paint.js";
import { closePanel, listenToPanels, showLatestMove } from "./panels.js";
import { checkForChanges, listenToUpdates } from "./updates.js";
import { zoomOut } from "./zoom.js";

const { draft } = hand;
let wasMyTurn = false;

function beginTurn() {
  // In my own turn only I can have moved, even if I drew the very tiles that I played.
  if (hand.takeUp() && !wasMyTurn) hand.refuse(text("displaced"));
  showWhoseTurn();
  byId("swap-tiles").replaceChildren();
}

function showWhoseTurn() {
  wasMyTurn = isMyTurn();
  for (const button of root.querySelectorAll("[data-needs-turn]")) {
    button.setAttribute("aria-disabled", !isMyTurn());
  }
}

function onNewTurn({ onBoard, slot }) {
  // These asked about the turn that has just ended.
  for (const id of ["pass-dialog", "swap-dialog"]) byId(id).close();
  beginTurn();
  if (!draft.placed.length) zoomOut();
  showLatestMove();
  markNewTurn();
  if (isOver() && !document.activeElement.closest("#panel-chat")) {
    for (const dialog of root.querySelectorAll("dialog")) dialog.close();
    closePanel();
    byId("result-heading").focus({ preventScroll: true });
    const behavior = prefersStill() ? "auto" : "smooth";
    root.querySelector(".result").scrollIntoView({ block: "nearest", behavior });
  } else if (onBoard) focusCursor();
  else if (slot >= 0) buttonOf(draft.tiles[slot] ?? draft.tiles.at(-1)).focus();
}

function mayMove() {
  if (isMyTurn()) return true;
  hand.refuse(text("wait"));
  checkForChanges();
  return false;
}

function askSwap() {
  // The choice is kept until the turn ends, so that a swap that failed can be tried again.
  if (!byId("swap-tiles").children.length) {
    for (const tile of draft.tiles) {
      const [label, box] = [document.createElement("label"), document.createElement("input")];
      Object.assign(box, { type: "checkbox", name: "tiles", value: tile.letter });
      box.ariaLabel = describe(tile, null);
      label.append(box, Object.assign(likenessOf(tile, null), { ariaHidden: true }));
      byId("swap-tiles").append(label);
    }
  }
  byId("swap-dialog").showModal();
}

function listenToButtons() {
  byId("swap").addEventListener("click", () => mayMove() && askSwap());
  byId("pass").addEventListener("click", () => mayMove() && byId("pass-dialog").showModal());
  byId("play").addEventListener("click", (event) => {
    if (mayMove() && draft.placed.length) return;
    event.preventDefault();
    if (isMyTurn()) hand.refuse(text("empty"));
  });
  byId("play-form").addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.status === 422) cue("bad");
  });
  // An open dialog would hide the reply, or the news that none came.
  for (const form of root.querySelectorAll(":scope > dialog > form[hx-post]")) {
    form.addEventListener("submit", () => form.parentElement.close());
  }
}

listenToButtons();
listenToDrafting();
listenToNote();
listenToPanels();
listenToUpdates(onNewTurn);
// A live game's first turn begins with no move before it.
root.addEventListener("htmx:afterRequest", showWhoseTurn);
beginTurn();
