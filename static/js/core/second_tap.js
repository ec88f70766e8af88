// The second tap of a double tap was meant for the screen before. So a tap that sends something or
// opens a dialog leaves an invisible shield under the finger for a moment, and again when the reply
// comes. In between, its button is deaf. Typing, or touching anywhere else, ends all that at once.

const MOMENT_MS = 450;
const NEXT_PAGE_MS = 3000; // A form that downloads a file never leaves its page.
const SIZE = 56;
const CARRIED = "second-tap";

const shield = document.createElement("div");
Object.assign(shield.style, {
  position: "fixed",
  zIndex: 1000,
  touchAction: "manipulation",
});
shield.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays put.
shield.addEventListener("click", (event) => event.stopPropagation());

let tap; // where the click that is being handled fell
let waiting; // the tap whose reply has not come, unless the player has moved on
let covered, timer;

function raise(place, { dialog, ms = MOMENT_MS } = {}) {
  clearTimeout(timer);
  timer = setTimeout(lower, ms);
  covered = place;
  // A dialog is still sliding into place, and would take the shield along, so all of it is covered.
  const [left, top] = [place.x, place.y].map((at) => (dialog ? "0" : `${at - SIZE / 2}px`));
  const size = dialog ? "100%" : `${SIZE}px`;
  Object.assign(shield.style, { left, top, width: size, height: size });
  (dialog ?? document.body).append(shield);
}

function lower() {
  covered = null;
  shield.remove();
}

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest('.button, [aria-haspopup="dialog"]');
    if (button && button === waiting?.button) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const byPointer = event.detail > 0;
    tap = byPointer && button ? { x: event.clientX, y: event.clientY, button } : null;
    setTimeout(() => (tap = null));
  },
  { capture: true },
);

// On the window, so that the dialog has opened by now.
addEventListener("click", () => {
  const dialog = document.querySelector("dialog[open]");
  if (tap && !covered && dialog && !dialog.contains(tap.button)) raise(tap, { dialog });
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (!tap || detail.requestConfig.verb === "get" || detail.elt.matches("[data-background]"))
    return;
  const sent = tap;
  waiting = sent;
  raise(sent);
  detail.xhr.addEventListener("loadend", () => {
    if (waiting !== sent) return;
    waiting = null;
    raise(sent);
  });
});

addEventListener("submit", ({ target, defaultPrevented }) => {
  if (!tap || defaultPrevented || target.getAttribute("method") !== "post") return;
  raise(tap, { ms: NEXT_PAGE_MS });
});

for (const type of ["pointerdown", "keydown", "input"]) {
  document.addEventListener(type, moveOn, { capture: true });
}

function moveOn({ target }) {
  if (target === shield || waiting?.button.contains(target)) return;
  waiting = null;
  lower();
}

// The next page may arrive between the two taps.
try {
  const carried = JSON.parse(sessionStorage.getItem(CARRIED));
  sessionStorage.removeItem(CARRIED);
  if (carried) raise(carried);
  addEventListener("pagehide", () => {
    if (covered) sessionStorage.setItem(CARRIED, JSON.stringify(covered, ["x", "y"]));
    lower();
  });
} catch {
  // Storage is turned off. The server still lets each form act only once.
}
