// Takes in the server's replies: the results of my actions, and the opponent's moves.

import { byId, isOver, root, viewport } from "./page.js";
import { slotOf } from "./paint.js";

const CHECK_EVERY = 60_000; // keeps the time left true
const RETRY_AFTER = 4_000;

const shownStep = () => Number(byId("scores").querySelector("[name=step]").value);
const stepOf = (xhr) => xhr.getResponseHeader("Game-Step");

export function checkForChanges() {
  if (!document.hidden && !isOver()) htmx.trigger(byId("watcher"), "game:check");
}

/** Calls `onNewTurn` after the board and rack were replaced, with where the focus was. */
export function listenToUpdates(onNewTurn) {
  let before = null;

  root.addEventListener("htmx:beforeSwap", (event) => {
    const { detail } = event;
    if (stepOf(detail.xhr) === null) return;
    // A move's reply and the live update that it causes both bring it, in either order.
    const [step, asked] = [
      Number(stepOf(detail.xhr)),
      Number(detail.requestConfig.parameters.step),
    ];
    const known = step < shownStep() || (step === shownStep() && asked !== step);
    if (known && (detail.xhr.status === 200 || step < shownStep())) return event.preventDefault();
    const focused = document.activeElement;
    before = { board: byId("board"), onBoard: viewport.contains(focused), slot: slotOf(focused) };
  });

  root.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt === byId("watcher") && !detail.xhr.status) {
      setTimeout(checkForChanges, RETRY_AFTER);
    }
    if (before && before.board !== byId("board")) {
      dropRepeatedMoves();
      onNewTurn(before);
    }
    before = null;
  });

  setInterval(checkForChanges, CHECK_EVERY);
  document.addEventListener("visibilitychange", checkForChanges);
  addEventListener("online", checkForChanges);
}

function dropRepeatedMoves() {
  const seen = new Set();
  for (const line of [...byId("moves").children]) {
    if (seen.has(line.dataset.number)) line.remove();
    seen.add(line.dataset.number);
  }
}
