// Keeps the display on while the page holds an element with data-awake. A projector would doze off,
// and a phone that locks neither shows its clock nor goes to its next game.

let lock = null;

function update() {
  const wanted = !document.hidden && document.querySelector("[data-awake]");
  if (wanted) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => {
      lock = null;
    });
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

// Safari grants it only after a tap.
for (const type of ["visibilitychange", "htmx:afterSettle", "click"]) {
  document.addEventListener(type, update);
}
update();
