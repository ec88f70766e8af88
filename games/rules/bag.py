"""The bag, whose every draw follows from the game's seed."""

import hashlib
import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from games.rules.tiles import Rack

SEED_BYTES = 32

# Stored with each game. A different procedure needs a new number, and this one must stay.
DRAW_VERSION = 1


@dataclass(frozen=True, slots=True)
class Bag:
    """The tiles left, and how many draws were made. Their order here means nothing."""

    seed: bytes = field(repr=False)
    tiles: Rack = field(repr=False)
    draws: int = 0

    def __post_init__(self) -> None:
        # HMAC pads and hashes its key, so seeds of other lengths could stand in for one another.
        if len(self.seed) != SEED_BYTES:
            raise ValueError(f"A seed is exactly {SEED_BYTES} bytes")
        object.__setattr__(self, "tiles", tuple(sorted(self.tiles)))

    def __len__(self) -> int:
        return len(self.tiles)

    def draw(self, count: int) -> tuple[Rack, "Bag"]:
        """Up to `count` tiles, and the bag without them.

        A game's draw number n, from 0, reads HMAC-SHA256(seed, "wordsite-draw-v1:n") as a
        big-endian number. That modulo the bag's size is an index into its tiles, sorted by
        code point.
        """
        tiles = list(self.tiles)
        drawn = []
        for number in range(self.draws, self.draws + min(count, len(tiles))):
            message = f"wordsite-draw-v{DRAW_VERSION}:{number}".encode()
            digest = hmac.digest(self.seed, message, "sha256")
            drawn.append(tiles.pop(int.from_bytes(digest) % len(tiles)))
        return tuple(drawn), Bag(self.seed, tuple(tiles), self.draws + len(drawn))

    def put_back(self, tiles: Iterable[str]) -> "Bag":
        return replace(self, tiles=(*self.tiles, *tiles))


def seed_hash(seed: bytes) -> str:
    """What is published at the start, so that the seed cannot be changed afterwards."""
    return hashlib.sha256(seed).hexdigest()
