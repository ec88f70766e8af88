// A closer look at the board on a small screen: the button, a double tap or a pinch.
import { cellAt } from "../board/grid.js";
import { byId, viewport } from "./page.js";

const CLOSE = 1.9;
const CLOSEST = 2.5;
const EDGE = 24; // pixels
let zoom = 1;
let atEdgeSince = null;

/** Zoom, keeping what lies at (x, y) on the screen in its place. */
function zoomTo(level, x, y) {
  level = Math.min(CLOSEST, Math.max(1, level));
  const { left, top } = viewport.getBoundingClientRect();
  const scrolled = (offset, within) => ((offset + within) * level) / zoom - within;
  const scroll = [scrolled(viewport.scrollLeft, x - left), scrolled(viewport.scrollTop, y - top)];
  zoom = level;
  viewport.style.setProperty("--zoom", zoom);
  viewport.toggleAttribute("data-zoomed", zoom > 1);
  viewport.scrollTo(...scroll);
  byId("zoom").setAttribute("aria-pressed", zoom > 1);
}

const toggle = (x, y) => zoomTo(zoom > 1 ? 1 : CLOSE, x, y);

export const zoomOut = () => zoomTo(1, 0, 0);

/** Slide a zoomed board under a tile that is held near its edge. True if it slid. */
export function panNearEdge(x, y) {
  const { left, right, top, bottom } = viewport.getBoundingClientRect();
  const across = (x > right - EDGE) - (x < left + EDGE);
  const down = (y > bottom - EDGE) - (y < top + EDGE);
  const near = zoom > 1 && y > top - EDGE && y < bottom && (across || down);
  atEdgeSince = near ? (atEdgeSince ?? performance.now()) : null;
  // Every tile from the rack crosses the bottom edge, so only one that lingers there counts.
  if (!near || performance.now() - atEdgeSince < 300) return false;
  viewport.scrollBy(across * 4, down * 4);
  return true;
}

/** `focus` gives the square that the button zooms in on; `onDoubleTap` undoes the first tap. */
export function listenToZoom(focus, onDoubleTap) {
  byId("zoom").addEventListener("click", () => {
    const { x, y, width } = cellAt(viewport, focus()).getBoundingClientRect();
    toggle(x + width / 2, y + width / 2);
  });
  listenToPinch();

  let byTouch = false;
  let tap = null;
  viewport.addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));
  const onClick = (event) => {
    const { clientX: x, clientY: y, timeStamp: at } = event;
    const onEmptySquare = byTouch && !event.target.closest("td")?.querySelector(".tile");
    const soonAndNear = tap && at - tap.at < 300 && Math.hypot(x - tap.x, y - tap.y) < 20;
    const second = onEmptySquare && soonAndNear;
    tap = onEmptySquare && !second ? { x, y, at } : null;
    if (!second) return;
    event.stopPropagation();
    onDoubleTap();
    toggle(x, y);
  };
  viewport.addEventListener("click", onClick, { capture: true });
  byId("tray").addEventListener("pointerdown", () => (tap = null));
}

function listenToPinch() {
  let start = null;
  const spread = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const begin = ({ touches }) => (start = touches.length === 2 ? zoom / spread(touches) : null);
  viewport.addEventListener("touchstart", begin, { passive: true });
  viewport.addEventListener("touchend", begin);
  const pinch = (event) => {
    if (!start || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [a, b] = event.touches;
    zoomTo(start * spread(event.touches), (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
  };
  viewport.addEventListener("touchmove", pinch, { passive: false });
}
