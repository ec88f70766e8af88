// Runs on every page.
import { announce, toast } from "../core/feedback.js";
import "../core/requests.js";
import "../core/second_tap.js";
import { registerWorker } from "../core/worker.js";

// Some private windows refuse it, and the site works without.
registerWorker().catch(() => {});

const zoneCookie = `tz=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}`;
const hasZone = () => document.cookie.split("; ").includes(zoneCookie);
if (!hasZone()) {
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest browsers have no cookie store
  document.cookie = `${zoneCookie}; path=/; max-age=31536000; samesite=lax`;
  // A guest's first page was drawn without knowing their date.
  if (hasZone() && document.querySelector("[data-needs-zone]")) location.reload();
}

document.addEventListener("click", ({ target }) => {
  for (const picker of document.querySelectorAll(".picker[open]"))
    picker.open = picker.contains(target);
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
  const copier = target.closest("[data-copies]");
  if (copier) copy(document.getElementById(copier.dataset.copies), copier.dataset.copied);
});

document.addEventListener("keydown", ({ key }) => {
  const picker = key === "Escape" && document.querySelector(".picker[open]");
  if (!picker) return;
  picker.open = false;
  picker.querySelector("summary").focus();
});

// Drafts hold racks, and the next person at this browser may be the opponent.
document.addEventListener("submit", ({ target }) => {
  try {
    if (target.matches("[data-signs-out]")) localStorage.clear();
  } catch {
    // Storage is turned off, so it holds nothing.
  }
});

// allauth would tell only the console that a passkey was cancelled or is not supported.
document.addEventListener("allauth.error", (event) => {
  event.preventDefault();
  toast(document.getElementById("toast").dataset.noPasskey);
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
