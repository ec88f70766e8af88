// Another try at a position from a review: the game page's drafting, with a verdict for a reply.

import * as hand from "./hand.js";
import { listenToDrafting } from "./input.js";
import { byId, text } from "./page.js";

listenToDrafting();
hand.takeUp();

byId("play").addEventListener("click", (event) => {
  if (hand.draft.placed.length) return;
  event.preventDefault();
  hand.refuse(text("empty"));
});
byId("preview").addEventListener("draft:changed", () => byId("verdict").replaceChildren());
byId("verdict").addEventListener("htmx:afterSettle", ({ currentTarget }) => {
  currentTarget.scrollIntoView({ block: "nearest" });
});
