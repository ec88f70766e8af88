// Small choices that last from one visit to the next. With storage blocked, they are asked again.

export function recall(name) {
  try {
    return localStorage.getItem(`wordif-${name}`);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`wordif-${name}`, value);
  } catch {
    // The choice still holds for this page.
  }
}
