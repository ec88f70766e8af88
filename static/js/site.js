// Runs on every page.
import { announce, toast } from "./feedback.js";
import "./requests.js";

const zoneCookie = `tz=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}`;
const hasZone = () => document.cookie.split("; ").includes(zoneCookie);
if (!hasZone()) {
  document.cookie = `${zoneCookie}; path=/; max-age=31536000; samesite=lax`;
  // A guest's first page was drawn without knowing their date.
  if (hasZone() && document.querySelector("[data-needs-zone]")) location.reload();
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
  const copier = target.closest("[data-copies]");
  if (copier) copy(document.getElementById(copier.dataset.copies), copier.dataset.copied);
});

// A fragment's [data-announce] text is read out when it arrives.
document.addEventListener("htmx:afterSettle", () => {
  for (const element of document.querySelectorAll("[data-announce]")) {
    announce(element.dataset.announce || element.textContent);
    element.removeAttribute("data-announce");
  }
});

/** Copy a visible field. Plain HTTP has no clipboard API; at worst the text is left selected. */
async function copy(field, done) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    if (!document.execCommand("copy")) return;
  }
  toast(done);
}
