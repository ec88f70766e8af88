// Sends a photo as soon as it is chosen, unless it is too large to be worth the wait.

import { announce } from "../core/feedback.js";

const form = document.getElementById("photo-form");
const field = form.elements.photo;

field.addEventListener("change", () => {
  const [file] = field.files;
  if (!file) return;
  const tooLarge = file.size > Number(form.dataset.maxBytes);
  document.getElementById("photo-error").textContent = tooLarge ? form.dataset.tooLarge : "";
  if (tooLarge) {
    field.value = "";
    return;
  }
  field.previousElementSibling.textContent = form.dataset.sending;
  announce(form.dataset.sending);
  form.submit();
});
