// Squares of a server-drawn board, known by their number in reading order.

export const SIZE = 15;
export const CENTRE = 112;

export const nameOf = (square) =>
  String.fromCharCode(65 + (square % SIZE)) + (Math.floor(square / SIZE) + 1);

/** The square `by` steps across or down from `square`, or null past the edge. */
export function stepFrom(square, down, by = 1) {
  const along = (down ? Math.floor(square / SIZE) : square % SIZE) + by;
  return along < 0 || along >= SIZE ? null : square + by * (down ? SIZE : 1);
}

/** The number of the square that holds `element`, or null. */
export function squareOf(element) {
  const cell = element?.closest(".board td");
  return cell ? cell.parentElement.rowIndex * SIZE + cell.cellIndex : null;
}

export const cellAt = (container, square) =>
  container.querySelector(".board table").rows[Math.floor(square / SIZE)].cells[square % SIZE];

/** The letter of the played tile on `square`, or "". */
export const letterAt = (container, square) =>
  cellAt(container, square).querySelector(".tile:not(.drafted)")?.firstChild.data ?? "";

/** Where a key moves the focus from `square`, or null if it is not such a key. */
export function squareForKey(key, square) {
  const move = {
    ArrowLeft: [false, -1],
    ArrowRight: [false, 1],
    ArrowUp: [true, -1],
    ArrowDown: [true, 1],
    Home: [false, -(square % SIZE)],
    End: [false, SIZE - 1 - (square % SIZE)],
    PageUp: [true, -Math.floor(square / SIZE)],
    PageDown: [true, SIZE - 1 - Math.floor(square / SIZE)],
  }[key];
  return move ? (stepFrom(square, ...move) ?? square) : null;
}

/** The words that run across and down through a played tile. */
export function wordsAt(container, square) {
  const taken = (at) => at !== null && letterAt(container, at);
  return [false, true].flatMap((down) => {
    let at = square;
    while (taken(stepFrom(at, down, -1))) at = stepFrom(at, down, -1);
    const letters = [];
    for (; taken(at); at = stepFrom(at, down)) letters.push(letterAt(container, at));
    return letters.length > 1 ? [letters.join("")] : [];
  });
}
