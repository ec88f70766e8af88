// Fires `site:changed` on <body> when the player's change counter moves, and keeps the counts in
// the header and the tab's title fresh. It listens to a stream, and polls while it has none.

const SILENCE_MS = 45_000; // two missed heartbeats
const HIDDEN_POLL_MS = 60_000;
const LISTENER = '[hx-trigger*="site:changed"]';
const page = document.getElementById("live").dataset;

let shown = page.counter; // the counter that the page's fragments have been told of
let source, timer, request;
let failures = 0;

function heard(counter) {
  // A hidden tab keeps its old counter, and so catches up when it is looked at again.
  if (document.hidden || counter === shown) return false;
  shown = counter;
  tellFragments();
  return true;
}

function tellFragments() {
  document.body.dispatchEvent(new CustomEvent("site:changed", { bubbles: true }));
}

function listen(url) {
  source = new EventSource(url);
  source.onmessage = ({ data }) => {
    failures = 0;
    pollIn(SILENCE_MS);
    if (heard(data)) fetchStatus().catch(poll);
  };
  source.onerror = retry;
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
  pollIn(document.hidden ? HIDDEN_POLL_MS : wait);
}

/** Ask the server how things stand, then go back to the stream if there is one. */
async function poll() {
  hangUp();
  pollIn(SILENCE_MS); // in case no reply ever comes
  let status;
  try {
    status = await fetchStatus();
  } catch {
    return retry();
  }
  if (status === undefined) return;
  if (status === null) return hangUp();
  heard(String(status.counter));
  if (document.hidden) pollIn(HIDDEN_POLL_MS);
  else if (status.stream) listen(status.stream);
  else pollIn(Number(page.pollMs));
}

/** The status, with its counts shown. Null if signed out; undefined if a newer request took over. */
async function fetchStatus() {
  request?.abort();
  const { signal } = (request = new AbortController());
  try {
    const reply = await fetch(page.url, { signal });
    if (reply.status === 204) return null;
    const status = await reply.json();
    showCounts(status.counts);
    return status;
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

function showCounts(counts) {
  for (const element of document.querySelectorAll("[data-count]")) {
    const count = counts[element.dataset.count];
    if (count === undefined) continue;
    (element.querySelector("[data-number]") ?? element).textContent = count;
    element.hidden = !count;
  }
  showInTitle(counts.turns);
}

function showInTitle(turns) {
  document.title = (turns ? `(${turns}) ` : "") + document.title.replace(/^\(\d+\) /, "");
}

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
  if (listens && shownWhenSent.get(detail.xhr) !== shown) tellFragments();
});

// Browsers allow six connections to a site over HTTP/1.1, so a hidden tab gives its own up.
document.addEventListener("visibilitychange", () => (document.hidden ? retry() : poll()));
addEventListener("online", poll);

// htmx has wired its triggers by the time that this event reaches the window.
addEventListener("DOMContentLoaded", () => {
  showInTitle(Number(page.turns));
  if (document.hidden) pollIn(HIDDEN_POLL_MS);
  else if (page.stream) listen(page.stream);
  else pollIn(Number(page.pollMs));
});
