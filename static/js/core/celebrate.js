// A moment of joy over part of the page. It brings its own look, as few visits ever load it.
import { prefersStill } from "./senses.js";

const LASTS = 1900;
const PIECES = 36;
const COLOURS = ["--gold", "--accent", "--confetti", "--guess-edge", "--gold-side"];

const STAGE = {
  position: "fixed",
  inset: 0,
  zIndex: 30,
  overflow: "hidden",
  pointerEvents: "none",
};
const BANNER = {
  width: "max-content",
  maxWidth: "90vw",
  padding: "0.4em 0.9em",
  borderRadius: "var(--radius-large)",
  background: "var(--gold)",
  color: "var(--gold-ink)",
  font: "800 1.75rem / 1.15 var(--font-tile)",
  textAlign: "center",
  boxShadow: "inset 0 -4px var(--gold-side), var(--shadow-high)",
};

function add(parent, style) {
  const element = parent.appendChild(document.createElement("div"));
  Object.assign(element.style, style);
  return element;
}

function throwConfetti(stage, origin, reach) {
  for (let index = 0; index < PIECES; index++) {
    const background = `var(${COLOURS[index % COLOURS.length]})`;
    const piece = add(stage, {
      ...origin,
      width: "9px",
      height: "9px",
      borderRadius: "2px",
      background,
    });
    const [angle, far] = [(2 * Math.PI * index) / PIECES, reach * (0.45 + 0.55 * Math.random())];
    const [x, y] = [Math.cos(angle) * far, Math.sin(angle) * far];
    const frames = [
      { translate: "0 0", rotate: "0turn", easing: "cubic-bezier(0.1, 0.8, 0.3, 1)" },
      { translate: `${x}px ${y}px`, opacity: 1, offset: 0.45, easing: "ease-in" },
      { translate: `${x * 1.1}px ${y + 90}px`, rotate: `${4 * Math.random() - 2}turn`, opacity: 0 },
    ];
    piece.animate(frames, { duration: LASTS, fill: "forwards" });
  }
}

/** Show `text` over `element`, with confetti unless motion is unwanted. Screen readers skip it. */
export function celebrate(element, text) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const origin = {
    position: "absolute",
    left: `${left + width / 2}px`,
    top: `${top + height / 3}px`,
  };
  const stage = add(document.body, STAGE);
  stage.className = "celebrating";
  stage.setAttribute("aria-hidden", true);
  setTimeout(() => stage.remove(), LASTS);
  if (!prefersStill()) throwConfetti(stage, origin, Math.max(width / 2, 140));
  if (!text) return;
  const banner = add(stage, { ...origin, ...BANNER, translate: "-50% -50%" });
  banner.textContent = text;
  if (prefersStill()) return;
  const frames = { scale: [0.3, 1.12, 1, 1, 0], offset: [0, 0.1, 0.17, 0.92, 1] };
  banner.animate(frames, { duration: LASTS, fill: "forwards" });
}
