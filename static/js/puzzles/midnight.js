// A page that says "today" turns to the new day at the viewer's midnight. A puzzle that is under way
// or on show is left alone, with a link to the new one.

const mark = document.getElementById("midnight");
// Counted from the server's figure, since the device's clock may be wrong.
const midnight = Date.now() + (mark?.dataset.seconds ?? Infinity) * 1000;

function leave() {
  clearInterval(timer);
  if (mark.dataset.today) location.assign(mark.dataset.today);
  else location.reload();
}

function offerToday() {
  if (!mark.content.firstElementChild) return;
  // The puzzle that this notice offered to finish has just run out of time.
  document.querySelector(".wordif-notice")?.remove();
  mark.after(mark.content);
}

function turnOver(returning) {
  if (document.hidden || Date.now() < midnight) return;
  const form = document.getElementById("wordif-screen");
  if (!form) return leave();
  const untouched = form.elements.number.value === "0" && form.dataset.mode === "word";
  if (untouched || (returning && form.dataset.phase === "over")) leave();
  else offerToday();
}

// One long timer would not count the hours that the device sleeps.
const timer = setInterval(() => turnOver(false), 1000);
document.addEventListener("visibilitychange", () => turnOver(true));
