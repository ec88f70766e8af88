// The moves, tiles, chat, note and more: beside the board where there is room, over it on a phone.
import { byId, root } from "./page.js";

const beside = matchMedia("(min-width: 56rem) and (min-height: 32rem)"); // as in game.css
const tabs = [...byId("panel-tabs").children];
const panelOf = (tab) => byId(tab.getAttribute("aria-controls"));
let open = null;

function show(chosen) {
  open = chosen ?? (beside.matches ? tabs[0] : null);
  root.toggleAttribute("data-panel-open", Boolean(open));
  for (const tab of tabs) {
    tab.setAttribute("aria-expanded", tab === open);
    panelOf(tab).hidden = tab !== open;
  }
  if (!open) return;
  showLatestMove();
  panelOf(open).dispatchEvent(new Event("panel:shown", { bubbles: true }));
}

export function showLatestMove() {
  byId("panel-moves").scrollTop = byId("panel-moves").scrollHeight;
}

/** Uncover the board. */
export function closePanel() {
  if (beside.matches || !open) return;
  open.focus();
  show(null);
}

export function listenToPanels() {
  for (const tab of tabs) {
    tab.addEventListener("click", () => show(tab === open && !beside.matches ? null : tab));
  }
  byId("close-panel").addEventListener("click", closePanel);
  root.addEventListener("keydown", ({ key, target }) => {
    const aboveIt = target.closest("dialog") || !byId("definitions").hidden;
    if (key === "Escape" && !aboveIt) closePanel();
  });
  // A phone's keyboard can shrink the window, which must not close the chat that it is typing in.
  beside.addEventListener("change", () => {
    show(open && panelOf(open).contains(document.activeElement) ? open : null);
  });
  // #chat opens the chat.
  show(tabs.find((tab) => panelOf(tab).id === `panel-${location.hash.slice(1)}`));
}
