// What a live game tells a player who may be looking elsewhere: that it begins, that their time
// is low, and that the connection is lost.

import { announce } from "../core/feedback.js";
import { cue } from "../core/senses.js";
import { byId, isMyTurn, isOver, root } from "./page.js";

const alerts = byId("alerts");
const stage = () => byId("scores").dataset.halt;
const step = () => byId("scores").querySelector("[name=step]").value;
let before = stage();
let warnedAt = null;

root.addEventListener("htmx:afterRequest", () => {
  if (before === "waiting" && stage() === "countdown") cue("begin");
  before = stage();
  showConnection();
});

root.addEventListener("clock:low", () => {
  if (!isMyTurn() || warnedAt === step()) return;
  warnedAt = step();
  cue("low");
  announce(alerts.dataset.low);
});

function showConnection() {
  const lost = document.documentElement.hasAttribute("data-offline") && !isOver();
  const text = lost ? alerts.dataset.offline : "";
  if (alerts.textContent !== text) alerts.textContent = text;
}

for (const type of ["site:offline", "site:online"]) document.addEventListener(type, showConnection);
