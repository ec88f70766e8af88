// The chat panel: keeps the newest message in view, and tells the server what has been read.
import { announce, toast } from "../core/feedback.js";
import { startOutbox } from "./outbox.js";

const byId = (id) => document.getElementById(id);
const [chat, scroller] = ["chat", "chat-scroll"].map(byId);
const lines = () => [...byId("chat-log").querySelectorAll("li")];
const newestId = () => Number(lines().at(-1)?.dataset.id ?? 0);
const isShown = () => !document.hidden && scroller.offsetParent !== null;

let heard = newestId();
let following = true;

function catchUp() {
  if (!isShown()) return;
  if (following) scroller.scrollTop = scroller.scrollHeight;
  if (following && byId("chat-unread").children.length) htmx.trigger("#chat-reader", "chat:read");
}

scroller.addEventListener("scroll", () => {
  const wasFollowing = following;
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
  if (following && !wasFollowing) catchUp();
});

byId("panel-chat").addEventListener("panel:shown", () => {
  following = true;
  catchUp();
});
document.addEventListener("visibilitychange", catchUp);

document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  // The mark comes last in an update.
  if (detail.target.id !== "chat-unread") return;
  for (const line of lines()) {
    if (Number(line.dataset.id) <= heard || line.matches(".mine")) continue;
    const parts = {
      name: line.querySelector("b").textContent,
      text: line.querySelector("p").textContent,
    };
    announce(chat.dataset.says.replace(/\{(name|text)\}/g, (_, part) => parts[part]));
  }
  heard = Math.max(heard, newestId());
  catchUp();
});

startOutbox(() => {
  following = true;
  catchUp();
});

byId("report-form").addEventListener("htmx:afterRequest", ({ detail, target }) => {
  byId("report-dialog").close();
  if (!detail.successful) return;
  target.reset();
  byId("chat-report").focus();
  toast(chat.dataset.reported);
});

// htmx has wired its triggers by the time that this event reaches the window.
addEventListener("DOMContentLoaded", catchUp);
