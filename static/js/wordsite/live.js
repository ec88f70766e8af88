// Fires `site:changed` on <body> when a topic that the page follows moves, and keeps the counts in
// the header, the tab's title and the app's icon fresh. It listens to a stream, and polls while it
// has none.
// `site:offline` and `site:online` tell whether the site can be reached.

const SILENCE_MS = 45_000; // two missed heartbeats
const HIDDEN_POLL_MS = 60_000;
const PING_MS = 2000; // players/services/presence.py waits for three
const PING_TIMEOUT_MS = 3000;
const LISTENER = '[hx-trigger*="site:changed"]';
let page = document.getElementById("live").dataset;

// The counters that the page's fragments have been told of: the player's own, then those followed.
let shown = countersOf(page.counter, page.followed);
let source, timer, request, pingTimer;
let failures = 0;

function countersOf(own, followed = "") {
  return `${own} ${followed}`.trim();
}

/** A hidden tab rests, unless its player counts as present there and so must hear the news. */
function resting() {
  return document.hidden && !page.here;
}

/** Whether the player's own counter is among those that have moved. */
function heard(counters) {
  // A resting tab keeps its old counters, and so catches up when it is looked at again.
  if (resting() || counters === shown) return false;
  const own = counters.split(" ")[0] !== shown?.split(" ")[0];
  shown = counters;
  tellFragments();
  return own;
}

function showDrawing({ data }) {
  const { counter, html } = JSON.parse(data);
  const element = document.querySelector("[data-drawn]");
  if (!element) return;
  shown = shown?.replace(/\d+$/, counter);
  htmx.swap(element, html, { swapStyle: "outerHTML", swapDelay: 0, settleDelay: 0 });
}

function setReachable(reachable) {
  const root = document.documentElement;
  if (root.hasAttribute("data-offline") !== reachable) return;
  root.toggleAttribute("data-offline", !reachable);
  document.body.dispatchEvent(
    new CustomEvent(reachable ? "site:online" : "site:offline", { bubbles: true }),
  );
}

function tellFragments() {
  document.body.dispatchEvent(new CustomEvent("site:changed", { bubbles: true }));
}

function listen(url) {
  source = new EventSource(url);
  source.onmessage = ({ data }) => {
    failures = 0;
    setReachable(true);
    pollIn(SILENCE_MS);
    if (heard(data)) fetchStatus().catch(poll);
  };
  source.addEventListener("drawn", showDrawing);
  source.addEventListener("lapsed", () => poll({ lapsed: true }));
  source.onerror = () => {
    retry();
    ping();
  };
  // The first event comes at once, unless a proxy holds it back.
  pollIn(Number(page.pollMs));
}

function hangUp() {
  clearTimeout(timer);
  request?.abort();
  source?.close();
}

function pollIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(poll, ms);
}

function retry() {
  hangUp();
  // Quickly at first, and never in step with all the others that a restart cut off.
  const wait = Math.min(500 * 2 ** failures++, page.pollMs) * (1 + Math.random() / 2);
  pollIn(resting() ? HIDDEN_POLL_MS : wait);
}

/** Ask the server how things stand, then go back to the stream if there is one. */
async function poll({ lapsed = false } = {}) {
  hangUp();
  pollIn(SILENCE_MS); // in case no reply ever comes
  let status;
  try {
    status = await fetchStatus(lapsed);
  } catch {
    setReachable(false);
    return retry();
  }
  if (status === undefined) return;
  setReachable(true);
  if (status === null) return hangUp();
  heard(countersOf(status.counter, status.followed.join(" ")));
  if (resting()) pollIn(HIDDEN_POLL_MS);
  else if (status.stream) listen(status.stream);
  else pollIn(Number(page.pollMs));
}

/** The status, with its counts shown. Null if signed out; undefined if a newer request took over. */
async function fetchStatus(lapsed) {
  request?.abort();
  request = new AbortController();
  const { signal } = request;
  try {
    let reply = lapsed && page.followed ? null : await fetch(page.url, { signal });
    if (!reply || reply.status === 403) {
      await renew(signal);
      reply = await fetch(page.url, { signal });
    }
    if (reply.status === 204) {
      showTurns(0);
      return null;
    }
    const status = await reply.json();
    showCounts(status.counts);
    goTo(status.go_to);
    return status;
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** Only the page's own view can say that it may still follow its topics. */
async function renew(signal) {
  const reply = await fetch(location.href, { signal });
  if (reply.status >= 500 || reply.status === 429) throw new Error(reply.statusText);
  const script = new DOMParser()
    .parseFromString(await reply.text(), "text/html")
    .getElementById("live");
  const granted = script && reply.ok && !reply.redirected;
  page = granted ? script.dataset : { url: page.url.split("?")[0], pollMs: page.pollMs };
  // Fragments learn from their own views that they are no longer let in.
  if (!granted) tellFragments();
}

/** Say that the player is here. A failure also shows a connection that has died in silence. */
async function ping() {
  clearTimeout(pingTimer);
  if (!page.here) return;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PING_TIMEOUT_MS);
  const reply = await fetch(page.here, { signal: patience.signal }).catch(() => null);
  const wasLost = document.documentElement.hasAttribute("data-offline");
  if (!reply || reply.status >= 500) setReachable(false);
  else if (wasLost || reply.status === 403) poll();
  // Set after a reply, because browsers slow a hidden tab's chain of timers to one a minute.
  clearTimeout(pingTimer);
  pingTimer = setTimeout(ping, PING_MS);
}

/** A live game that waits for the player takes them to it, if they are there to play. */
function goTo(path) {
  if (document.querySelector("[data-stays]")) return; // A projector must not show a rack.
  if (path && path !== location.pathname && !resting()) location.assign(path);
}

function showCounts(counts) {
  for (const element of document.querySelectorAll("[data-count]")) {
    const count = counts[element.dataset.count];
    if (count === undefined) continue;
    (element.querySelector("[data-number]") ?? element).textContent = count;
    element.hidden = !count;
  }
  showTurns(counts.turns);
}

function showTurns(turns = 0) {
  showOnIcon(turns);
  document.title = (turns ? `(${turns}) ` : "") + document.title.replace(/^\(\d+\) /, "");
}

/** Zero clears it. A browser may refuse, as it does where the site is not installed. */
function showOnIcon(turns) {
  navigator.setAppBadge?.(turns).catch(() => {});
}

document.addEventListener("submit", ({ target }) => {
  if (target.matches("[data-signs-out]")) showOnIcon(0);
});

// A fragment that failed to refresh is told again at the next sign of life.
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    const refused = detail.xhr.status >= 400 && detail.xhr.status < 500;
    if (refused || !detail.elt.hasAttribute("data-background")) return;
    shown = null;
    hangUp();
    pollIn(Number(page.pollMs));
  });
}

// A fragment that was still on its way when a change was told has not heard of it.
const shownWhenSent = new WeakMap();
document.addEventListener("htmx:beforeSend", ({ detail }) => shownWhenSent.set(detail.xhr, shown));
document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  const listens = target.matches(LISTENER) || target.querySelector(LISTENER);
  if (listens && detail.xhr && shownWhenSent.get(detail.xhr) !== shown) tellFragments();
});

// Browsers allow six connections to a site over HTTP/1.1, so a hidden tab gives its own up.
document.addEventListener("visibilitychange", () => {
  if (resting()) retry();
  else if (!document.hidden) wake();
});
addEventListener("online", wake);
addEventListener("offline", () => setReachable(false));

function wake() {
  poll();
  ping();
}

// htmx has wired its triggers by the time that this event reaches the window.
addEventListener("DOMContentLoaded", () => {
  showTurns(Number(page.turns));
  goTo(page.goTo);
  ping();
  if (resting()) pollIn(HIDDEN_POLL_MS);
  else if (page.stream) listen(page.stream);
  else pollIn(Number(page.pollMs));
});
