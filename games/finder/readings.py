"""The other ways to read typed letters, where two of them can be one tile or two."""

from collections.abc import Iterator
from itertools import pairwise

from django.utils.translation import gettext as _

from words.lexicon.alphabets import Alphabet, Word


def other_readings(tiles: Word, alphabet: Alphabet) -> dict[Word, str]:
    """Each reading that is one step from `tiles`, with the offer of it."""
    offers: dict[Word, str] = {}
    for reading, offer in _steps(tiles, alphabet):
        offers.setdefault(reading, offer)
    return offers


def write_letters(tiles: Word, alphabet: Alphabet) -> str:
    """Text that `read_letters` reads as `tiles`."""
    return "".join(
        f" {tile}" if before and before[-1] + tile[0] in alphabet.index else tile
        for before, tile in pairwise(("", *tiles))
    )


def _steps(tiles: Word, alphabet: Alphabet) -> Iterator[tuple[Word, str]]:
    for at, tile in enumerate(tiles):
        pair = "".join(tiles[at : at + 2])
        if len(tile) > 1:
            offer = _("Read %(letters)s as two tiles") % {"letters": tile}
            yield (*tiles[:at], *tile, *tiles[at + 1 :]), offer
        elif len(pair) > 1 and pair in alphabet.index:
            offer = _("Read %(letters)s as one tile") % {"letters": pair}
            yield (*tiles[:at], pair, *tiles[at + 2 :]), offer
    if (apart := tuple("".join(tiles))) != tiles:
        yield apart, _("Read every letter as a tile")
