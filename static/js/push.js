// The switch in the settings that turns web push on or off for this browser.
import { toast } from "./feedback.js";
import { registerWorker } from "./worker.js";

const panel = document.getElementById("push");
const known = JSON.parse(document.getElementById("push-endpoints").textContent);
const button = (state) => panel.querySelector(`button[data-when="${state}"]`);

class Refusal extends Error {}

function show(state) {
  for (const part of panel.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== state;
}

async function subscription() {
  const worker = await navigator.serviceWorker.getRegistration();
  return worker?.pushManager.getSubscription();
}

async function currentState() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "serviceWorker" in navigator)) return "unsupported";
  if (Notification.permission === "denied") return "denied";
  return known.includes((await subscription())?.endpoint) ? "on" : "off";
}

async function post(url, fields) {
  const { csrfmiddlewaretoken } = document.querySelector("main form").elements;
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: csrfmiddlewaretoken.value });
  // With htmx's header, a refusal comes as plain text.
  const reply = await fetch(url, { method: "POST", body, headers: { "HX-Request": "true" } }).catch(() => {
    throw new Refusal(document.getElementById("toast").dataset.offline);
  });
  if (reply.headers.has("HX-Redirect")) location.reload();
  if (reply.status !== 204) throw new Refusal(await reply.text());
}

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return currentState();
  await registerWorker();
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that we do not know may be dead, or bound to another key.
  await (await subscription())?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: panel.dataset.key });
  await post(panel.dataset.add, { endpoint: made.endpoint, ...made.toJSON().keys });
  return "on";
}

async function turnOff() {
  const current = await subscription();
  if (current) {
    await post(panel.dataset.remove, { endpoint: current.endpoint });
    await current.unsubscribe();
  }
  return "off";
}

for (const [state, change] of [["off", turnOn], ["on", turnOff]]) {
  button(state).addEventListener("click", async ({ currentTarget }) => {
    if (currentTarget.ariaDisabled) return;
    currentTarget.ariaDisabled = "true";
    try {
      const next = await change();
      show(next);
      button(next)?.focus();
    } catch (error) {
      toast(error instanceof Refusal ? error.message : panel.dataset.failed);
    }
    currentTarget.ariaDisabled = null;
  });
}

currentState().then(show);
