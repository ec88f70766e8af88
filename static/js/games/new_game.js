// A tap on a friend fills in their name.
document.addEventListener("click", ({ target }) => {
  const friend = target.closest("[data-invites]");
  if (!friend) return;
  const { opponent } = friend.form.elements;
  opponent.value = friend.dataset.invites;
  opponent.dispatchEvent(new Event("input"));
});
