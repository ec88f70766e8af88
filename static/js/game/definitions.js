// Shows what words mean. Any element with data-word asks for its own.

const popover = document.getElementById("definitions");

/** Show one word, or the two that cross on a square. */
export function define(words) {
  popover.querySelectorAll("[data-meaning]").forEach((target, index) => {
    target.replaceChildren();
    if (!words[index]) return;
    target.append(Object.assign(document.createElement("b"), { textContent: words[index] }));
    const url = `${popover.dataset.url}&word=${encodeURIComponent(words[index])}`;
    // A failure is already shown as a toast.
    htmx.ajax("GET", url, { source: target, target }).catch(() => {});
  });
  popover.togglePopover(words.length > 0);
}

document.addEventListener("click", ({ target }) => {
  const word = target.closest("[data-word]")?.dataset.word;
  if (word) define([word]);
});
