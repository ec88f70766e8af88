"""Reads what the game page sends. Whether it is legal is for the rules to say.

A play is written "H8=C I8=a J8=RR": squares and their tiles, in lower case for a blank.
"""

import re
import unicodedata

from django.utils.translation import gettext as _

from core.refusals import Refused
from games.rules.board import Placement, Square
from games.rules.tiles import RACK_SIZE, Rack, Tile

_PLACEMENT = re.compile(r"([A-Z])(-?[0-9]{1,3})=(\S{1,2})")
_NUMBER = re.compile(r"[0-9]{1,18}")
_LONGEST = 200


class Unreadable(Refused):
    status = 400


def read_placements(text: str) -> tuple[Placement, ...]:
    placements = []
    for part in _parts(text):
        if not (match := _PLACEMENT.fullmatch(part)):
            raise Unreadable(
                _("Those tiles could not be read. Reload the page and try again."),
                "unreadable_tiles",
            )
        column, row, tile = match.groups()
        placements.append(Placement(Square(int(row) - 1, ord(column) - ord("A")), Tile.parse(tile)))
    return tuple(placements)


def read_rack(text: str) -> Rack:
    return tuple(part.upper() for part in _parts(text))


def read_number(text: str) -> int:
    """A step, a turn or another count that a page was drawn with."""
    if not _NUMBER.fullmatch(text):
        message = _("A whole number was expected, not “%(text)s”. Reload the page and try again.")
        raise Unreadable(message, "not_a_number", text=text[:20])
    return int(text)


def _parts(text: str) -> list[str]:
    parts = unicodedata.normalize("NFC", text[:_LONGEST]).split()
    if len(text) > _LONGEST or len(parts) > RACK_SIZE:
        raise Unreadable(_("A turn uses at most seven tiles."), "too_many_tiles")
    return parts
