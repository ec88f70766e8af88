// Ways to tell the player something without redrawing the page.

let toastTimer;

/** Show a short message, which screen readers say at once. */
export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 7000);
}

/** Take a message away, if it is still the one that shows. */
export function clearToast(text) {
  const element = document.getElementById("toast");
  if (element.textContent === text) element.replaceChildren();
}

/** Say something to screen readers only. A new node each time, so a repeat is said again. */
export function announce(text) {
  const region = document.getElementById("announcer");
  region.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (region.children.length > 3) region.firstChild.remove();
}
