// What a player hears and feels, as their settings allow. The settings are attributes of <html>.

const PULSES = {
  tap: [8],
  play: [20],
  turn: [25, 60, 25],
  begin: [25, 60, 25],
  good: [20],
  bad: [45, 40, 45],
  low: [70, 60, 70, 60, 70],
  bingo: [20, 40, 20, 40, 70],
  win: [30, 50, 30, 50, 140],
};

const isOn = (setting) => document.documentElement.hasAttribute(`data-${setting}`);
// With no connection the sounds cannot be fetched, and the game goes on without them.
const sounds = () => import("./sounds.js").catch(() => null);
// Browsers refuse, and complain, if a page vibrates before it has been touched.
let touched = false;

export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Mark a moment: tap, lift, play, turn, begin, good, bad, low, bingo, win or lose. */
export function cue(name) {
  if (isOn("sound")) sounds().then((loaded) => loaded?.playTune(name));
  const mayShake = isOn("vibration") && touched && !prefersStill();
  if (mayShake && PULSES[name]) navigator.vibrate?.(PULSES[name]);
}

for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, ({ isTrusted }) => (touched ||= isTrusted), { capture: true });
}
// They must be here before the first touch, which is when iOS lets them start.
if (isOn("sound")) sounds();
