// Counts down the last hour to a start, and has the page fetch again when it is due.
// The server gives the time left, so the device's own clock may be wrong.

const HOUR = 3_600_000;
let shown, due;

function tick() {
  const element = document.querySelector("[data-due-in]");
  if (element !== shown) {
    shown = element;
    due = element && Date.now() + Number(element.dataset.dueIn);
  }
  if (!due) return;
  const left = due - Date.now();
  const seconds = Math.max(0, Math.ceil(left / 1000));
  element.hidden = left >= HOUR;
  element.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (left > 0) return;
  due = null;
  document.body.dispatchEvent(new CustomEvent("site:changed", { bubbles: true }));
}

tick();
setInterval(tick, 250);
document.addEventListener("htmx:afterSwap", tick);
