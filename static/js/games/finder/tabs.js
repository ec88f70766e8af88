// The finder's tabs carry the chosen dictionary, and the Board tab leads back to the board as it was.

const KEY = "finder-board";
const tabs = document.getElementById("finder-tabs");
const boardTab = tabs.querySelector("[data-board]");

/** Have the Board tab open the board in `query`. */
export function keepBoard(query) {
  const kept = new URLSearchParams(query);
  const dictionary = new URLSearchParams(boardTab.search).get("dictionary");
  if (dictionary) kept.set("dictionary", dictionary);
  else kept.delete("dictionary");
  boardTab.search = kept;
  try {
    sessionStorage.setItem(KEY, kept);
  } catch {
    // Storage is turned off. Back still leads to the board.
  }
}

try {
  if (sessionStorage.getItem(KEY)) keepBoard(sessionStorage.getItem(KEY));
} catch {
  // Storage is turned off, so it holds nothing.
}

// The board's own choice of dictionary loads a new page.
document
  .querySelector('[role="search"] [name="dictionary"]')
  ?.addEventListener("change", ({ target }) => {
    for (const tab of tabs.children) {
      const query = new URLSearchParams(tab.search);
      query.set("dictionary", target.value);
      tab.search = query;
    }
  });
