// The site's sounds, synthesised here. Only senses.js loads this, and only if sound is on.

// A voice is how long a note rings, and its partials as [multiple of the pitch, loudness].
const WOOD = {
  seconds: 0.06,
  partials: [
    [1, 0.22],
    [2.76, 0.1],
    [5.4, 0.04],
  ],
};
const BELL = {
  seconds: 0.35,
  partials: [
    [1, 0.14],
    [2, 0.035],
    [4, 0.012],
  ],
};
const DULL = {
  seconds: 0.16,
  partials: [
    [1, 0.16],
    [2, 0.06],
    [3, 0.03],
  ],
};

// A voice, the seconds from note to note, and the notes in hertz.
const TUNES = {
  tap: [WOOD, 0, [420]],
  lift: [WOOD, 0, [300]],
  play: [WOOD, 0.055, [420, 500, 630]],
  turn: [BELL, 0.11, [659, 880]],
  begin: [BELL, 0.11, [523, 659, 784]],
  good: [BELL, 0.08, [784, 1047]],
  bad: [DULL, 0.12, [220, 185]],
  low: [DULL, 0.14, [988, 988, 988]],
  bingo: [BELL, 0.06, [523, 587, 659, 784, 880, 1047, 1319]],
  win: [BELL, 0.12, [523, 659, 784, 1047, 784, 1047, 1319]],
  lose: [BELL, 0.16, [659, 523]],
};
const ATTACK_SECONDS = 0.003; // A note that starts at full strength clicks.
let context;

/** Browsers let a page make sound only once it has been touched, and iOS takes that back. */
function wake() {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

function strike({ seconds, partials }, pitch, at) {
  for (const [multiple, loudness] of partials) {
    const [tone, volume] = [context.createOscillator(), context.createGain()];
    tone.frequency.value = pitch * multiple;
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(loudness, at + ATTACK_SECONDS);
    volume.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    tone.connect(volume).connect(context.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
}

export function playTune(name) {
  wake();
  if (context.state !== "running") return;
  const [voice, gap, pitches] = TUNES[name];
  pitches.forEach((pitch, index) => {
    strike(voice, pitch, context.currentTime + index * gap);
  });
}

for (const type of ["pointerup", "keydown"]) addEventListener(type, wake, { capture: true });
// A tap on the page before may count, and a live game's first tune should not be the one to ask.
if (document.querySelector("[data-awake]")) wake();
