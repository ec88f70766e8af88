// Adds the chosen group's link to the text to share. The choice is kept for the next day.

import { recall, remember } from "./remembered.js";

const choice = () => document.getElementById("wordif-share-group");

function addLink() {
  const field = document.getElementById("wordif-share");
  const { line } = choice().selectedOptions[0].dataset;
  field.value = line ? `${field.defaultValue}\n${line}` : field.defaultValue;
  field.rows = line ? 8 : 5;
}

function restore() {
  if (!choice()) return;
  const chosen = [...choice().options].find((option) => option.value === recall("group"));
  if (chosen) chosen.selected = true;
  addLink();
}

document.addEventListener("change", ({ target }) => {
  if (target !== choice()) return;
  remember("group", target.value);
  addLink();
});
document.addEventListener("htmx:afterSettle", restore);
restore();
