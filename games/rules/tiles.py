"""Tiles, and each language's set of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

BLANK = "?"
RACK_SIZE = 7

# Unplayed tiles, each its letter or BLANK. A letter may be two characters long, as CH is.
Rack = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Tile:
    """A tile on the board. A blank has the letter that was chosen for it."""

    letter: str
    blank: bool = False

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str) -> "Tile":
        """The tile written as `text`, where lower case marks a blank."""
        return Tile(text.upper(), blank=text.islower())

    def __str__(self) -> str:
        return self.letter.lower() if self.blank else self.letter

    @property
    def on_rack(self) -> str:
        """What this tile was before it was played."""
        return BLANK if self.blank else self.letter


@dataclass(frozen=True, eq=False)
class TileSet:
    """The letters of one language, with what each is worth and how many the bag starts with."""

    values: Mapping[str, int]
    counts: Mapping[str, int]

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(self.values)

    @property
    def tiles(self) -> Rack:
        """Every tile of a game, the blanks included."""
        return tuple(letter for letter, count in self.counts.items() for _ in range(count))

    def rack_value(self, rack: Iterable[str]) -> int:
        return sum(self.values[letter] for letter in rack if letter != BLANK)


def _tile_set(table: str) -> TileSet:
    rows = [entry.split(":") for entry in table.split()]
    return TileSet(
        values={letter: int(value) for letter, value, _ in rows},
        counts={letter: int(count) for letter, _, count in rows} | {BLANK: 2},
    )


# By language. Each entry is letter:value:count. Stored games are replayed with these sets, so a
# set never changes: a different one gets a new key.
TILE_SETS: Mapping[str, TileSet] = {
    "en": _tile_set(
        "A:1:10 B:4:2 C:4:2 D:2:5 E:1:12 F:4:2 G:3:3 H:4:3 I:1:9 J:10:1 K:5:1 L:1:4 M:3:2 N:1:6 "
        "O:1:7 P:4:2 Q:10:1 R:1:6 S:1:5 T:1:7 U:2:4 V:4:2 W:4:2 X:8:1 Y:4:2 Z:10:1"
    ),
    "nl": _tile_set(
        "A:1:7 B:4:2 C:5:2 D:2:5 E:1:18 F:4:2 G:3:3 H:4:2 I:2:4 J:4:2 K:3:3 L:3:3 M:3:3 N:1:11 "
        "O:1:6 P:4:2 Q:10:1 R:2:5 S:2:5 T:2:5 U:2:3 V:4:2 W:5:2 X:8:1 Y:8:1 Z:5:2"
    ),
    "sv": _tile_set(
        "A:1:9 B:3:2 C:8:1 D:1:5 E:1:8 F:3:2 G:2:3 H:3:2 I:1:5 J:7:1 K:3:3 L:2:5 M:3:3 N:1:6 "
        "O:2:6 P:4:2 R:1:8 S:1:8 T:1:9 U:4:3 V:3:2 X:8:1 Y:7:1 Z:8:1 Å:4:2 Ä:4:2 Ö:4:2"
    ),
    "nb": _tile_set(
        "A:1:7 B:4:3 C:10:1 D:1:5 E:1:9 F:2:4 G:4:4 H:3:3 I:2:6 J:4:2 K:3:4 L:2:5 M:2:3 N:1:6 "
        "O:3:4 P:4:2 R:1:7 S:1:7 T:1:7 U:4:3 V:5:3 W:10:1 Y:8:1 Æ:8:1 Ø:4:2 Å:4:2"
    ),
    "da": _tile_set(
        "A:1:7 B:3:4 C:8:2 D:2:5 E:1:9 F:3:3 G:3:3 H:4:2 I:3:4 J:4:2 K:3:4 L:2:5 M:4:3 N:1:7 "
        "O:2:5 P:4:2 R:1:7 S:2:6 T:2:6 U:3:3 V:4:3 X:8:1 Y:4:2 Z:9:1 Æ:4:2 Ø:4:2 Å:4:2"
    ),
    "de": _tile_set(
        "A:1:5 Ä:6:1 B:3:2 C:4:2 D:1:5 E:1:14 F:4:2 G:2:3 H:2:4 I:1:6 J:6:1 K:4:2 L:2:3 M:3:4 "
        "N:1:9 O:2:3 Ö:8:1 P:5:1 Q:10:1 R:1:6 S:1:7 T:1:6 U:1:6 Ü:6:1 V:6:1 W:3:1 X:8:1 Y:10:1 "
        "Z:3:1"
    ),
    "fr": _tile_set(
        "A:1:10 B:3:2 C:3:2 D:2:3 E:1:14 F:4:2 G:2:3 H:4:2 I:1:9 J:8:1 K:10:1 L:2:5 M:2:3 N:1:6 "
        "O:1:6 P:3:2 Q:8:1 R:1:6 S:1:6 T:1:6 U:1:6 V:5:2 W:10:1 X:10:1 Y:10:1 Z:10:1"
    ),
    "es": _tile_set(
        "A:1:13 B:3:2 C:3:4 CH:5:1 D:2:5 E:1:13 F:4:1 G:3:2 H:4:2 I:1:6 J:8:1 L:1:4 LL:8:1 M:3:2 "
        "N:1:6 Ñ:8:1 O:1:9 P:3:2 Q:5:1 R:1:5 RR:8:1 S:1:7 T:2:4 U:1:5 V:4:1 X:8:1 Y:5:1 Z:10:1"
    ),
    "pt": _tile_set(
        "A:1:12 B:4:3 C:2:3 D:2:4 E:1:10 F:5:2 G:4:2 H:4:2 I:1:9 J:6:2 L:2:4 M:1:5 N:3:3 O:1:9 "
        "P:2:3 Q:8:1 R:1:5 S:2:7 T:2:4 U:2:6 V:4:2 X:10:1 Z:10:1 Ç:3:2"
    ),
    "fi": _tile_set(
        "A:1:11 B:8:1 C:10:1 D:6:1 E:1:9 F:8:1 G:8:1 H:4:2 I:1:10 J:4:2 K:3:6 L:2:6 M:3:3 N:1:9 "
        "O:2:5 P:4:2 R:4:2 S:1:7 T:1:9 U:3:4 V:4:2 Y:4:2 Ä:2:5 Ö:7:1"
    ),
}
