// Keeps every [data-clock] (templates/games/clock.html) ticking by the server's time.
// It fires `clock:low` on a running clock that has become low, and `site:changed` on <body> when
// one has run out, so that the page asks the server, which alone lets a flag fall.

const TICK_MS = 100;
const GRACE_MS = 1100; // a little more than games/services/clock.py gives
const ASK_EVERY_MS = 1000;
const JUMP_MS = 150;
const SYNC_EVERY_MS = 60_000;
const SAMPLES = 3;

// The device's date goes on while it sleeps, which performance.now() may not. But the date can be
// wrong or be changed, so it is only used with an offset, measured again whenever the two part.
let offset = null;
let drift = Date.now() - performance.now();
let [askedAt, syncedAt] = [-Infinity, -Infinity];
let syncing = false;

async function measure() {
  const [sent, patience] = [performance.now(), new AbortController()];
  setTimeout(() => patience.abort(), 3000);
  const { url } = document.querySelector("[data-clock]").dataset;
  const reply = await fetch(url, { cache: "no-store", signal: patience.signal });
  const [trip, received] = [performance.now() - sent, Date.now()];
  return { trip, offset: (await reply.json()).now + trip / 2 - received };
}

/** The quickest of a few round trips says the most. */
async function sync() {
  if (syncing) return;
  syncing = true;
  syncedAt = performance.now();
  try {
    let quickest = Infinity;
    for (let sample = 0; sample < SAMPLES; sample++) {
      const found = await measure();
      if (found.trip < quickest) [quickest, offset] = [found.trip, found.offset];
    }
  } catch {
    // The offset that there is serves until the site can be reached again.
  }
  syncing = false;
}

/** As games/display/clock.py writes it, with tenths when the end is near. */
function face(ms, precise) {
  const [minutes, seconds] = [Math.floor(ms / 60_000), Math.floor(ms / 1000) % 60];
  const tenths = precise && ms < 10_000 ? `.${Math.floor(ms / 100) % 10}` : "";
  return `${minutes}:${String(seconds).padStart(2, "0")}${tenths}`;
}

function draw(clock, now) {
  const [most, low, ends] = ["clock", "low", "ends"].map((name) => Number(clock.dataset[name]));
  const left = ends ? Math.max(0, Math.min(most, ends - now)) : most;
  // One with no low mark counts down to a moment, and shows 0:00 only at it.
  const text = low ? face(left, ends) : face(left + 999);
  if (clock.textContent !== text) clock.textContent = text;
  clock.dataset.left = Math.round(left);
  if (left < low && !clock.classList.contains("low")) {
    clock.classList.add("low");
    if (ends) clock.dispatchEvent(new Event("clock:low", { bubbles: true }));
  }
  return ends && now > ends + (clock.closest("[data-countdown]") ? 0 : GRACE_MS);
}

function tick() {
  const clocks = [...document.querySelectorAll("[data-clock]")];
  if (!clocks.length) return;
  const local = performance.now();
  offset ??= Number(clocks[0].dataset.now) - Date.now();
  const jumped = Math.abs(Date.now() - local - drift) > JUMP_MS;
  drift = Date.now() - local;
  const running = clocks.some((clock) => clock.dataset.ends);
  if (jumped || (running && local - syncedAt > SYNC_EVERY_MS)) sync();
  const due = clocks.filter((clock) => draw(clock, Date.now() + offset));
  if (due.length && local - askedAt >= ASK_EVERY_MS) {
    askedAt = local;
    document.body.dispatchEvent(new CustomEvent("site:changed", { bubbles: true }));
  }
}

setInterval(tick, TICK_MS);
document.addEventListener("htmx:afterSwap", tick);
document.addEventListener("site:online", sync);
document.addEventListener("visibilitychange", () => document.hidden || sync());
tick();
