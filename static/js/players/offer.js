// Offers push. The server says whether this player is still to be asked.
import { announce, toast } from "../core/feedback.js";
import { onPress, post, subscribe } from "./subscribing.js";

let asked = false;

/** How this browser could come by push, or null if it cannot. */
function standing() {
  if (!isSecureContext) return null;
  const installed = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
  // An iPad calls itself a Mac, but has a touch screen.
  const { userAgent, maxTouchPoints } = navigator;
  const isIos =
    /iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
  if (isIos && !installed) return "ios-tab";
  if (!("PushManager" in window) || Notification.permission === "denied") return null;
  return installed ? "installed" : "tab";
}

/** Storage only spares the server a question with each page, so it may be turned off. */
function storage() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

export async function offer(cue) {
  const as = standing();
  const key = `push-offered-${cue.dataset.player}-${as}`;
  if (!as || asked || storage()[key]) return;
  asked = true;
  const html = await (await post(cue.dataset.url, { as })).text();
  if (html) show(cue, html);
  storage()[key] = "yes";
}

function show(cue, html) {
  cue.innerHTML = html;
  const bar = cue.querySelector("section");
  cue.querySelector("link").addEventListener("load", () => {
    cue.hidden = false;
    announce(bar.querySelector("p").textContent);
  });
  const close = () => {
    if (cue.contains(document.activeElement))
      document.getElementById("main").focus({ preventScroll: true });
    cue.remove();
  };
  bar.querySelector("[data-declines]").addEventListener("click", close);
  bar.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  cue.querySelector("dialog")?.addEventListener("close", close);
  const accepts = bar.querySelector("[data-accepts]");
  if (!accepts) return;
  onPress(accepts, bar.dataset, async () => {
    toast((await subscribe(bar.dataset)) ? bar.dataset.on : bar.dataset.off);
    close();
  });
}
