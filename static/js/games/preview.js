// The draft's words and score, which the server works out while the player carries on.
import { byId } from "./page.js";

export function listenToPreview() {
  const preview = byId("preview");
  const current = () => byId("draft").value;
  const clear = () => preview.replaceChildren();

  preview.addEventListener("draft:changed", () => {
    byId("points").replaceChildren();
    preview.toggleAttribute("data-stale", true);
    if (!current()) clear();
  });
  preview.addEventListener("htmx:configRequest", (event) => current() || event.preventDefault());
  preview.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.requestConfig.parameters.tiles !== current()) detail.shouldSwap = false;
  });
  preview.addEventListener("htmx:afterSwap", () => {
    preview.toggleAttribute("data-stale", false);
    byId("points").textContent = preview.querySelector("[data-points]")?.dataset.points ?? "";
  });
  preview.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful || clear());
  // A draft is restored before htmx has started to listen.
  const begin = () => htmx.trigger(preview, "draft:changed");
  preview.addEventListener("htmx:afterProcessNode", begin, { once: true });
}
