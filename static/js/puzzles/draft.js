// The word being made, as positions in the ring. It lives in the browser alone and outlasts a reload.

const KEY = "wordif-draft";

export function loadDraft(screen) {
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY));
    return saved?.screen === screen ? saved.tiles : [];
  } catch {
    return [];
  }
}

export function saveDraft(screen, tiles) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ screen, tiles }));
  } catch {
    // With storage blocked, the draft still lasts as long as the page.
  }
}
