// What solving adds to a position's page: the sound of a verdict, and the end of a try.

import { cue } from "../core/senses.js";
import * as hand from "../games/hand.js";
import { byId, isOver, root, viewport } from "../games/page.js";

byId("verdict").addEventListener("htmx:afterSettle", () => {
  const name = root.querySelector(`${isOver() ? "#result" : "#verdict"} [data-cue]`)?.dataset.cue;
  if (name) cue(name);
  if (!isOver()) return;
  // The server has laid the answer on the board and emptied the rack, which drops the draft.
  hand.takeUp();
  if (viewport.hasAttribute("data-zoomed")) byId("zoom").click();
  byId("result").querySelector("h2").focus({ preventScroll: true });
  byId("result").scrollIntoView({ block: "nearest" });
  if (name === "win") {
    import("../core/celebrate.js").then(({ celebrate }) => celebrate(viewport)).catch(() => {});
  }
});
