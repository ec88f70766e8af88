// What every htmx request does: it carries the CSRF token, shows that it is under way, and says
// when it failed. A request that the player did not ask for is marked data-background and is silent.
import { clearToast, toast } from "./feedback.js";

const texts = document.getElementById("toast").dataset;
const underWay = new Set();
let failure; // what the last request that failed was told
const inBackground = (event) => event.detail.elt.hasAttribute("data-background");
const isPlainText = (xhr) => xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // Signing in from another tab changes the token, so the cookie is fresher than the page.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = token;
});

document.addEventListener("htmx:beforeSend", (event) => {
  if (inBackground(event)) return;
  const { xhr } = event.detail;
  clearToast(failure);
  underWay.add(xhr);
  document.body.classList.add("busy");
  xhr.addEventListener("loadend", () => {
    underWay.delete(xhr);
    document.body.classList.toggle("busy", underWay.size > 0);
  });
});

// A refusal (422) or a stale page (409) may come with a fragment to show.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if ([409, 422].includes(detail.xhr.status) && !isPlainText(detail.xhr)) {
    detail.shouldSwap = true;
    detail.isError = false;
  }
});

document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = event.detail;
  if (!inBackground(event)) fail(isPlainText(xhr) ? xhr.responseText : texts.failed);
});

for (const silence of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(silence, (event) => inBackground(event) || fail(texts.offline));
}

function fail(text) {
  failure = text;
  toast(text);
}

// With its own history turned off, htmx only tells of an hx-replace-url, and changes no address.
document.addEventListener("htmx:replacedInHistory", ({ detail }) => {
  history.replaceState(null, "", detail.path);
});
