// The board that is being set up is kept in the page's address, so a reload or Back loses nothing.
import { keepBoard } from "./tabs.js";

const form = document.getElementById("editor");
const typedFields = ["letters", "board", "layout"].map((name) => form.elements[name]);
let retry;

/** The form as a query. With `edit` the server draws the board and does not search it. */
function query() {
  const filled = [...new FormData(form)].filter(([, value]) => value);
  return new URLSearchParams([...filled, ["edit", "1"]]);
}

export function keep() {
  // A page that the browser brings back resets its fields to these.
  for (const field of typedFields) field.defaultValue = field.value;
  keepBoard(query());
  clearTimeout(retry);
  try {
    history.replaceState(null, "", `?${query()}`);
  } catch {
    // Safari allows 100 of these in half a minute.
    retry = setTimeout(keep, 1000);
  }
}

// Another language needs other keys, and only the server reads a board that was written as text.
function redraw() {
  clearTimeout(retry);
  const address = new URL(`?${query()}#editor`, location.href);
  if (document.getElementById("plays")) address.searchParams.delete("edit");
  if (address.search !== location.search) return location.assign(address);
  // To the address that it is at a browser only scrolls, and a reload would stay below any message.
  history.scrollRestoration = "manual";
  location.reload();
}

for (const field of typedFields) field.addEventListener("input", keep);
for (const name of ["dictionary", "board", "layout"])
  form.elements[name].addEventListener("change", redraw);
if (typedFields.some((field) => field.value)) keepBoard(query());
