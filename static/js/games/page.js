// The game page's elements and wording.

export const byId = (id) => document.getElementById(id);
export const root = byId("game");
export const viewport = byId("viewport");
export const isMyTurn = () => byId("scores").hasAttribute("data-my-turn");
export const isOver = () => byId("result").children.length > 0;

/** One of the page's translated sentences, with its {places} filled in. */
export const text = (name, values = {}) =>
  byId("texts").dataset[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
