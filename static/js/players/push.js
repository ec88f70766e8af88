// The switch in the settings that turns web push on or off for this browser.
import { onPress, post, subscribe, subscription } from "./subscribing.js";

const panel = document.getElementById("push");
const known = JSON.parse(document.getElementById("push-endpoints").textContent);
const button = (state) => panel.querySelector(`button[data-when="${state}"]`);

function show(state) {
  for (const part of panel.querySelectorAll("[data-when]"))
    part.hidden = part.dataset.when !== state;
}

async function currentState() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "serviceWorker" in navigator)) return "unsupported";
  if (Notification.permission === "denied") return "denied";
  return known.includes((await subscription())?.endpoint) ? "on" : "off";
}

/** Mail that is on by default only for want of push. A box that the player has touched is theirs. */
function showDefaults(hasPush) {
  for (const box of document.querySelectorAll("[data-until-push]")) box.defaultChecked = !hasPush;
}

async function turnOn() {
  if (!(await subscribe(panel.dataset))) return currentState();
  showDefaults(true);
  return "on";
}

async function turnOff() {
  const current = await subscription();
  if (current) {
    await post(panel.dataset.remove, { endpoint: current.endpoint });
    await current.unsubscribe();
    showDefaults(known.some((endpoint) => endpoint !== current.endpoint));
  }
  return "off";
}

for (const [state, change] of [
  ["off", turnOn],
  ["on", turnOff],
]) {
  onPress(button(state), panel.dataset, async () => {
    const next = await change();
    show(next);
    button(next)?.focus();
  });
}

currentState().then(show);
