#!/usr/bin/env python3
"""Checks that every tile drawn in a downloaded Wordfeud game follows from the game's seed.

    python3 check_bag.py game.gcg [HASH]

HASH is the seed's hash as you noted it while the game was running. The exit status is 0 if all is
well, 1 if something was changed, and 2 if the file cannot be read as a game.

This needs only Python's standard library, and shares no code with the site.
"""

from __future__ import annotations

import argparse
import hashlib
import hmac
import re
import sys
import unicodedata
from pathlib import Path

# What each bag starts with: a letter and its count. ? is the blank.
TILE_SETS = {
    "en": "A10 B2 C2 D5 E12 F2 G3 H3 I9 J1 K1 L4 M2 N6 O7 P2 Q1 R6 S5 T7 U4 V2 W2 X1 Y2 Z1 ?2",
    "nl": "A7 B2 C2 D5 E18 F2 G3 H2 I4 J2 K3 L3 M3 N11 O6 P2 Q1 R5 S5 T5 U3 V2 W2 X1 Y1 Z2 ?2",
    "sv": "A9 B2 C1 D5 E8 F2 G3 H2 I5 J1 K3 L5 M3 N6 O6 P2 R8 S8 T9 U3 V2 X1 Y1 Z1 Å2 Ä2 Ö2 ?2",
    "nb": "A7 B3 C1 D5 E9 F4 G4 H3 I6 J2 K4 L5 M3 N6 O4 P2 R7 S7 T7 U3 V3 W1 Y1 Æ1 Ø2 Å2 ?2",
    "da": "A7 B4 C2 D5 E9 F3 G3 H2 I4 J2 K4 L5 M3 N7 O5 P2 R7 S6 T6 U3 V3 X1 Y2 Z1 Æ2 Ø2 Å2 ?2",
    "de": "A5 Ä1 B2 C2 D5 E14 F2 G3 H4 I6 J1 K2 L3 M4 N9 O3 Ö1 P1 Q1 R6 S7 T6 U6 Ü1 V1 W1 X1 Y1 "
    "Z1 ?2",
    "fr": "A10 B2 C2 D3 E14 F2 G3 H2 I9 J1 K1 L5 M3 N6 O6 P2 Q1 R6 S6 T6 U6 V2 W1 X1 Y1 Z1 ?2",
    "es": "A13 B2 C4 CH1 D5 E13 F1 G2 H2 I6 J1 L4 LL1 M2 N6 Ñ1 O9 P2 Q1 R5 RR1 S7 T4 U5 V1 X1 "
    "Y1 Z1 ?2",
    "pt": "A12 B3 C3 D4 E10 F2 G2 H2 I9 J2 L4 M5 N3 O9 P3 Q1 R5 S7 T4 U6 V2 X1 Z1 Ç2 ?2",
    "fi": "A11 B1 C1 D1 E9 F1 G1 H2 I10 J2 K6 L6 M3 N9 O5 P2 R2 S7 T9 U4 V2 Y2 Ä5 Ö1 ?2",
}
RACK_SIZE = 7
_LARGEST_FILE = 1_000_000


class Unreadable(Exception):
    pass


class Mismatch(Exception):
    pass


class Bag:
    def __init__(self, seed: bytes, tile_set: str) -> None:
        self.seed = seed
        self.draws = 0
        counts = re.findall(r"([^\d ]+)(\d+)", TILE_SETS[tile_set])
        self.tiles = [letter for letter, count in counts for _ in range(int(count))]

    def draw(self, count: int) -> list[str]:
        """The whole procedure, version 1."""
        drawn = []
        for _ in range(min(count, len(self.tiles))):
            self.tiles.sort()
            digest = hmac.digest(self.seed, f"wordsite-draw-v1:{self.draws}".encode(), "sha256")
            drawn.append(self.tiles.pop(int.from_bytes(digest, "big") % len(self.tiles)))
            self.draws += 1
        return drawn


def _split_tiles(text: str) -> list[str]:
    """[CH] is one tile, lower case is a blank, and a dot or a dash is no tile of this rack."""
    tiles = (tile.strip("[]") for tile in re.findall(r"\[\w+\]|[^.-]", text))
    return ["?" if tile.islower() else tile for tile in tiles]


def expect(what: str, written: list[str], derived: list[str]) -> None:
    if written != derived:
        said, given = (" ".join(tiles) or "nothing" for tiles in (written, derived))
        raise Mismatch(f"{what}: the file has {said}, but the seed gives {given}.")


def _read_seed(notes: dict[str, str], noted_hash: str | None) -> bytes:
    for name in (
        "seed",
        "seed-hash",
        "tile-set",
        "draw-version",
        "dealt1",
        "dealt2",
        "left1",
        "left2",
    ):
        if name not in notes:
            raise Unreadable(f"It has no line '#note {name}'. Download the finished game again.")
    if notes["draw-version"] != "1" or notes["tile-set"] not in TILE_SETS:
        raise Unreadable("This script does not know its tile set or draw version. Get a newer one.")
    if not re.fullmatch(r"[0-9a-fA-F]{64}", notes["seed"]):
        raise Mismatch("The seed is not exactly 32 bytes, written as 64 hexadecimal digits.")
    seed = bytes.fromhex(notes["seed"])
    actual = hashlib.sha256(seed).hexdigest()
    for source, claimed in (("in the file", notes["seed-hash"]), ("that you gave", noted_hash)):
        if claimed is not None and claimed.strip().lower() != actual:
            raise Mismatch(f"The seed's hash is {actual}, not the one {source}.")
    return seed


def check(text: str, noted_hash: str | None = None) -> tuple[int, str]:
    """The number of draws verified, and the seed's hash."""
    lines = [line.split() for line in text.splitlines() if line.strip()]
    notes = {line[1]: line[2] for line in lines if line[0] == "#note" and len(line) == 3}
    bag = Bag(_read_seed(notes, noted_hash), notes["tile-set"])
    racks = [bag.draw(RACK_SIZE), bag.draw(RACK_SIZE)]
    for seat, rack in enumerate(racks, start=1):
        expect(f"Player {seat}'s first rack", _split_tiles(notes[f"dealt{seat}"]), rack)

    turn = 0
    for line, after in zip(lines, [*lines[1:], []]):  # noqa: B905 (`strict` needs Python 3.10)
        # A line with brackets settles a rack at the end, and draws nothing.
        if line[0].startswith(">") and not any(part.startswith("(") for part in line):
            written = _split_tiles("".join(after[2:])) if after[:2] == ["#note", "drew"] else []
            _check_turn(f"Turn {turn + 1}", line, written, racks[turn % 2], bag)
            turn += 1

    for seat, rack in enumerate(racks, start=1):
        expect(f"Player {seat}'s last rack", _split_tiles(notes[f"left{seat}"]), sorted(rack))
    return bag.draws, notes["seed-hash"]


def _check_turn(name: str, line: list[str], written: list[str], rack: list[str], bag: Bag) -> None:
    """`line` is ">name: RACK 8H WORD +points total", with -TILES for a swap and - for a pass."""
    if len(line) not in (5, 6):
        raise Unreadable(f"{name} is neither a play, a swap nor a pass.")
    expect(f"{name}, the rack", sorted(_split_tiles(line[1])), sorted(rack))
    used = _split_tiles(line[-3])
    for tile in used:
        if tile not in rack:
            raise Mismatch(f"{name}: {tile} is used, but the seed does not put it on the rack.")
        rack.remove(tile)
    drawn = bag.draw(len(used))
    expect(f"{name}, the draw", written, drawn)
    rack += drawn
    if line[2].startswith("-"):
        bag.tiles += used


def read_text(path: Path) -> str:
    """The file's text, however an editor has saved it."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from None
    if len(data) > _LARGEST_FILE:
        raise Unreadable("It is far too large to be one game.")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    return unicodedata.normalize("NFC", text)


def main() -> int:
    parser = argparse.ArgumentParser(description="Check every draw of a downloaded Wordfeud game.")
    parser.add_argument("game", type=Path, help="the .gcg file")
    parser.add_argument("hash", nargs="?", help="the seed's hash, as you noted it during the game")
    arguments = parser.parse_args()
    try:
        draws, seed_hash = check(read_text(arguments.game), arguments.hash)
    except Unreadable as error:
        print(f"Cannot check {arguments.game}. {error}", file=sys.stderr)
        return 2
    except Mismatch as error:
        print(f"FAILED. {error}")
        return 1
    print(f"OK. All {draws} draws follow from the seed whose hash is {seed_hash}.")
    if arguments.hash is None:
        print("Compare that with the hash that you saw while the game was running.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
