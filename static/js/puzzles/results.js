// After the game: the phone's own share sheet, and the countdown to the next puzzle.

// Anywhere else, and over plain HTTP, the click goes on to site.js, which copies the text.
function share(event) {
  const button = event.target.closest("[data-shares]");
  if (!button || !navigator.share || !matchMedia("(pointer: coarse)").matches) return;
  event.stopPropagation();
  const field = document.getElementById(button.dataset.copies);
  navigator.share({ text: field.value }).catch((error) => {
    if (error.name === "AbortError") return;
    button.removeAttribute("data-shares");
    button.click();
  });
}

// Counted from the server's figure, since the device's clock may be wrong.
const ends = new WeakMap();

function tick() {
  for (const clock of document.querySelectorAll("[data-seconds-left]")) {
    if (!ends.has(clock)) ends.set(clock, Date.now() + clock.dataset.secondsLeft * 1000);
    const left = Math.max(0, Math.ceil((ends.get(clock) - Date.now()) / 1000));
    clock.textContent = [left / 3600, (left / 60) % 60, left % 60]
      .map((part) => String(Math.floor(part)).padStart(2, "0"))
      .join(":");
    clock.hidden = left === 0;
    clock.nextElementSibling.hidden = left > 0;
  }
}

document.addEventListener("click", share, { capture: true });
document.addEventListener("htmx:afterSwap", tick);
setInterval(tick, 1000);
tick();
