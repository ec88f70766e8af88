// A form that is sent as an address shows that address, also when the browser brings the page back.

addEventListener("pageshow", ({ persisted }) => {
  if (persisted)
    for (const form of document.querySelectorAll("[data-follows-address]")) form.reset();
});
