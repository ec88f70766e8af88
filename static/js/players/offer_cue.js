// Waits for the moment to offer push: a move, or a page that shows an invitation just sent.
const cue = document.getElementById("push-cue");
const TURN = /\/(play|swap|pass)\/$/;

// An offer that fails to come is no loss to the page.
const offer = () => import("./offer.js").then((module) => module.offer(cue)).catch(() => {});

if (cue.dataset.after === "move") {
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (TURN.test(requestConfig.path))
      xhr.addEventListener("load", () => xhr.status === 200 && offer());
  });
} else offer();
