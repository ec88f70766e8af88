// Subscribes this browser to web push, and tells the site. `panel` is the dataset of an element
// with the site's key, its addresses and its texts.
import { toast } from "../core/feedback.js";
import { registerWorker } from "../core/worker.js";

class Refusal extends Error {}

export async function subscription() {
  const worker = await navigator.serviceWorker.getRegistration();
  return worker?.pushManager.getSubscription();
}

/** The reply, unless it is a refusal. */
export async function post(url, fields) {
  const csrfmiddlewaretoken = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken });
  // With htmx's header, a refusal comes as plain text.
  const reply = await fetch(url, { method: "POST", body, headers: { "HX-Request": "true" } }).catch(
    () => {
      throw new Refusal(document.getElementById("toast").dataset.offline);
    },
  );
  if (reply.headers.has("HX-Redirect")) location.reload();
  if (!reply.ok || reply.headers.has("HX-Redirect")) throw new Refusal(await reply.text());
  return reply;
}

/** False if the player did not allow it. */
export async function subscribe(panel) {
  if ((await Notification.requestPermission()) !== "granted") return false;
  await registerWorker();
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that we do not know may be dead, or bound to another key.
  await (await subscription())?.unsubscribe();
  const made = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: panel.key,
  });
  await post(panel.add, { endpoint: made.endpoint, ...made.toJSON().keys });
  return true;
}

/** Runs `change` on each press of `button`, one at a time, and says why if it fails. */
export function onPress(button, panel, change) {
  button.addEventListener("click", async () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    try {
      await change();
    } catch (error) {
      toast(error instanceof Refusal ? error.message : panel.failed);
    }
    button.ariaDisabled = null;
  });
}
