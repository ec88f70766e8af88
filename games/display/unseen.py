"""The tracker of tiles that a player has not seen, worked out as they would on paper."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.display.board import render_tile
from games.rules.board import Board
from games.rules.tiles import Rack, TileSet


@dataclass(frozen=True, slots=True)
class Unseen:
    count: int
    items: SafeString  # an <li> for each letter of the set


def unseen_tiles(tile_set: TileSet, board: Board, rack: Rack) -> Unseen:
    """The bag and the other rack together. It is given neither, so it cannot tell them apart."""
    left = Counter(tile_set.counts)
    left.subtract(tile.on_rack for tile in board.values())
    left.subtract(rack)
    language = get_language()
    items = (_item(tile_set, letter, count, language) for letter, count in left.items())
    return Unseen(left.total(), mark_safe("".join(items)))


@lru_cache(maxsize=4096)
def _item(tile_set: TileSet, letter: str, count: int, language: str) -> str:
    html = "<li>{}× {}</li>" if count else '<li class="gone">{}× {}</li>'
    return format_html(html, render_tile(letter, tile_set), count)
