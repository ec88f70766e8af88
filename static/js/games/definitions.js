// Shows what words mean. Any element with data-word asks for its own.

const box = document.getElementById("definitions");
let asker = null; // what had the focus when the box opened

/** Show one word, or the two that cross on a square. */
export function define(words) {
  box.querySelectorAll("[data-meaning]").forEach((target, index) => {
    target.replaceChildren();
    if (!words[index]) return;
    target.append(Object.assign(document.createElement("b"), { textContent: words[index] }));
    const url = `${box.dataset.url}&word=${encodeURIComponent(words[index])}`;
    // A failure is already shown as a toast.
    htmx.ajax("GET", url, { source: target, target }).catch(() => {});
  });
  if (!words.length) return close();
  asker = document.activeElement;
  box.hidden = false;
}

function close() {
  if (box.contains(document.activeElement)) asker.focus();
  box.hidden = true;
}

box.querySelector("button").addEventListener("click", close);
document.addEventListener("pointerdown", ({ target }) => box.contains(target) || close());
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());

document.addEventListener("click", ({ target }) => {
  const word = target.closest("[data-word]")?.dataset.word;
  if (word) define([word]);
});
