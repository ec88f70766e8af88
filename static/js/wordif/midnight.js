// A tab left open overnight turns to the new puzzle. Otherwise the first word of the morning would
// go to yesterday's, as archive play. A game under way is left alone.

const bar = document.querySelector("[data-midnight-in]");
const midnight = Date.now() + (bar?.dataset.midnightIn ?? Infinity) * 1000;

function turnOver(returning) {
  if (document.hidden || Date.now() < midnight) return;
  const form = document.getElementById("wordif-screen");
  const untouched = form.elements.number.value === "0" && form.dataset.mode === "word";
  if (!untouched && !(returning && form.dataset.phase === "over")) return;
  clearInterval(timer);
  location.assign(bar.dataset.today);
}

// One long timer would not count the hours that the device sleeps.
const timer = setInterval(() => turnOver(false), 1000);
document.addEventListener("visibilitychange", () => turnOver(true));
