// Nobody scrolls a projector, so a list that is too long turns its own pages.

const PAGE_MS = 8000;
const OVERLAP = 0.9;
let page = 0;

function show() {
  for (const pane of document.querySelectorAll("[data-turns-pages]:not(:focus-within, :hover)")) {
    const step = pane.clientHeight * OVERLAP;
    const pages = 1 + Math.ceil((pane.scrollHeight - pane.clientHeight) / step);
    pane.scrollTop = (page % pages) * step;
  }
}

setInterval(() => {
  page += 1;
  show();
}, PAGE_MS);
document.addEventListener("htmx:afterSwap", show);
