// The rack's order and the tiles being tried on the board. It lives in this browser alone.
import { nameOf, SIZE } from "../board/grid.js";

export const BLANK = "?";

const onRack = (letter) => ({ letter, square: null, as: null });

export class Draft {
  /** `tiles` are in rack order. A placed tile keeps its slot; a placed blank stands `as` a letter. */
  tiles = [];

  constructor(key) {
    this.key = `wordfeud-draft-${key}`;
    try {
      this.tiles = JSON.parse(localStorage.getItem(this.key)).map(({ letter, square, as }) => {
        const onBoard = Number.isInteger(square) && square >= 0 && square < SIZE * SIZE;
        return onBoard && (letter !== BLANK || as) ? { letter, square, as } : onRack(letter);
      });
    } catch {
      // Nothing was stored, or storage is turned off.
    }
  }

  save() {
    try {
      if (this.tiles.length) localStorage.setItem(this.key, JSON.stringify(this.tiles));
      else localStorage.removeItem(this.key);
    } catch {
      // The draft then lasts until the page is left.
    }
  }

  get placed() {
    return this.tiles.filter((tile) => tile.square !== null);
  }

  at(square) {
    return this.tiles.find((tile) => tile.square === square);
  }

  /** A tile with this letter that is still on the rack. */
  spare(letter) {
    return this.tiles.find((tile) => tile.square === null && tile.letter === letter);
  }

  /** Agree with the server's rack and board. True if the other player's tiles displaced mine. */
  reconcile(letters, isTaken) {
    const covered = this.placed.filter((tile) => isTaken(tile.square));
    const sorted = (all) => [...all].sort().join();
    if (sorted(letters) === sorted(this.tiles.map((tile) => tile.letter))) {
      if (covered.length) this.recallAll();
      return covered.length > 0;
    }
    const drawn = [...letters];
    const kept = this.tiles.filter((tile) => {
      const index = covered.includes(tile) ? -1 : drawn.indexOf(tile.letter);
      return index >= 0 && drawn.splice(index, 1);
    });
    this.tiles = [...kept.map((tile) => tile.letter), ...drawn].map(onRack);
    return false;
  }

  /** Put `tile` on a square. A drafted tile that lay there goes where this one came from. */
  place(tile, square, as = tile.as) {
    const other = this.at(square);
    if (other && tile.square === null) this.recall(other);
    else if (other) other.square = tile.square;
    Object.assign(tile, { square, as });
  }

  recall(tile) {
    Object.assign(tile, onRack(tile.letter));
  }

  recallAll() {
    for (const tile of this.tiles) this.recall(tile);
  }

  moveToSlot(tile, slot) {
    this.tiles.splice(this.tiles.indexOf(tile), 1);
    this.tiles.splice(slot, 0, tile);
  }

  shuffle() {
    const order = () => this.tiles.map((tile) => tile.letter).join();
    const before = order();
    // A shuffle that changes nothing looks like a broken button.
    for (let tries = 0; tries < 10 && order() === before; tries++) {
      for (let last = this.tiles.length - 1; last > 0; last--) {
        const other = Math.floor(Math.random() * (last + 1));
        [this.tiles[last], this.tiles[other]] = [this.tiles[other], this.tiles[last]];
      }
    }
  }

  /** The play as games/notation.py reads it. */
  toString() {
    return this.placed
      .map((tile) => `${nameOf(tile.square)}=${tile.as?.toLowerCase() ?? tile.letter}`)
      .join(" ");
  }
}
