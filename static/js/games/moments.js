// What a new turn looks, sounds and feels like: tiles landing, a bingo, the end.

import { cue, prefersStill } from "../core/senses.js";
import { byId, isMyTurn, isOver, root, viewport } from "./page.js";

const tilesPlayed = () => viewport.querySelectorAll(".tile:not(.drafted)").length;
let played = tilesPlayed();

export function markNewTurn() {
  if (tilesPlayed() > played) showPlayLanding();
  played = tilesPlayed();
  const { bingo } = byId("status").dataset;
  if (root.querySelector(".result.won")) rejoice("win");
  else if (bingo) rejoice("bingo", bingo);
  else if (isOver()) cue("lose");
  else cue(isMyTurn() ? "turn" : "play");
}

function rejoice(name, words) {
  cue(name);
  import("../core/celebrate.js").then(
    ({ celebrate }) => celebrate(viewport, words),
    () => {}, // The connection dropped, and the page tells the news anyway.
  );
}

/** The new tiles settle one after another, and then the score that they raised jumps. */
function showPlayLanding() {
  if (prefersStill()) return;
  const tiles = viewport.querySelectorAll(".marked .tile");
  tiles.forEach((tile, index) => {
    tile.animate({ scale: [1.5, 1] }, { duration: 260, delay: index * 50, easing: "ease-out" });
  });
  const jump = { scale: [1, tiles.length === 7 ? 1.9 : 1.4, 1] };
  const scorer = byId("scores").querySelector(".side:not(.to-move) b");
  if (!isOver()) scorer.animate(jump, { duration: 450, delay: tiles.length * 50 });
}
