// Connects every way of drafting a play to the page: taps, drags, keys, zoom and the preview.

import { squareOf } from "../board/grid.js";
import * as hand from "./hand.js";
import { focusSquare, listenToKeys } from "./keyboard.js";
import { byId, viewport } from "./page.js";
import { slotOf } from "./paint.js";
import { listenToDrags } from "./pointer.js";
import { listenToPreview } from "./preview.js";
import { listenToZoom } from "./zoom.js";

export function listenToDrafting() {
  viewport.addEventListener("click", ({ target }) => {
    const square = squareOf(target);
    if (square === null) return;
    focusSquare(square);
    hand.tapSquare(square);
  });
  byId("tray").addEventListener("click", ({ target }) => {
    if (slotOf(target) >= 0) hand.tapSlot(slotOf(target));
  });
  byId("recall").addEventListener("click", hand.recallAll);
  byId("shuffle").addEventListener("click", hand.shuffle);
  listenToDrags();
  listenToKeys();
  listenToPreview();
  listenToZoom(() => hand.draft.placed[0]?.square ?? hand.cursor.square, hand.letGo);
}
