// Movement that depends on where things are on the screen. The rest is in the style sheets.

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function flyToBox(tile, letter) {
  if (calm()) return;
  const from = tile.getBoundingClientRect();
  const to = letter.getBoundingClientRect();
  const x = from.left + from.width / 2 - (to.left + to.width / 2);
  const y = from.top + from.height / 2 - (to.top + to.height / 2);
  letter.animate(
    [
      { transform: `translate(${x}px, ${y}px) scale(${from.width / to.width})` },
      { transform: `translate(${x * 0.45}px, ${y * 0.3}px) scale(1.45) rotate(-10deg)` },
      { transform: "none" },
    ],
    { duration: 520, easing: "cubic-bezier(0.3, 0, 0.25, 1)" },
  );
}

export function shake(element) {
  if (calm()) return;
  const frames = [0, -7, 6, -4, 2, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  element.animate(frames, 320);
}

// The ring's own letters burst out of the crown and rain down the page.
export function showerLetters(origin, letters) {
  if (calm()) return;
  const { left, top, width, height } = origin.getBoundingClientRect();
  const sky = document.createElement("div");
  sky.className = "wordif-confetti";
  sky.setAttribute("aria-hidden", "true");
  document.body.append(sky);

  const between = (low, high) => low + Math.random() * (high - low);
  const flights = Array.from({ length: 64 }, (_, index) => {
    const piece = sky.appendChild(document.createElement("span"));
    piece.textContent = letters[index % letters.length];
    const reach = between(-1, 1) * Math.min(innerWidth * 0.6, 480);
    const spin = between(-540, 540);
    const at = (along, y) =>
      `translate(${left + width / 2 + reach * along}px, ${y}px) rotate(${spin * along}deg)`;
    return piece.animate(
      [
        { transform: `${at(0, top + height / 2)} scale(0)`, easing: "ease-out" },
        { transform: at(0.55, top - between(20, 260)), easing: "ease-in", offset: 0.3 },
        { transform: at(1, innerHeight + 40) },
      ],
      { duration: between(2000, 3000), delay: between(700, 1300), fill: "both" },
    ).finished;
  });
  Promise.allSettled(flights).then(() => sky.remove());
}
