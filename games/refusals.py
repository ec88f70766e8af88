"""Puts the rules' refusals into words."""

from typing import Protocol

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from core.refusals import Illegal, Refused
from games.rules.refusals import Reason
from words.models import Edition

_MESSAGES = {
    Reason.GAME_OVER: _("This game has ended."),
    Reason.NOT_YOUR_TURN: _("It is not your turn."),
    Reason.NO_TILES: _("Choose at least one tile first."),
    Reason.NOT_ON_RACK: _("Those tiles are not on your rack."),
    Reason.NOT_A_LETTER: _("“%(values)s” is not a letter in this game’s tile set."),
    Reason.OFF_BOARD: _("That square is not on the board."),
    Reason.SQUARE_TAKEN: _("A square can hold only one tile."),
    Reason.NOT_IN_LINE: _("Your tiles must lie in one row or one column."),
    Reason.GAP: _("Leave no empty square between your tiles."),
    Reason.MISSES_CENTRE: _("The first word must cover the star in the centre."),
    Reason.ONE_TILE_OPENING: _("The first word needs at least two tiles."),
    Reason.NOT_CONNECTED: _("Your tiles must touch a tile on the board."),
    Reason.BAG_TOO_SMALL: _("You can swap only while the bag holds at least seven tiles."),
}


class OnEdition(Protocol):
    """A game, or a position that is posed by itself."""

    @property
    def edition(self) -> Edition: ...
    @property
    def edition_id(self) -> int: ...


def refusal_of(illegal: Illegal, game: OnEdition) -> Refused:
    """Its code is the rules' reason, and `values` the letter or the words at fault."""
    reason, values = Reason(illegal.reason), _Listed(illegal.values)
    if reason is Reason.UNKNOWN_WORDS:
        wording = ngettext(
            "%(values)s is not in the %(dictionary)s dictionary.",
            "%(values)s are not in the %(dictionary)s dictionary.",
            len(values),
        )
        return Refused(wording, reason, values=values, dictionary=str(game.edition.dictionary))
    return Refused(_MESSAGES[reason], reason, **({"values": values} if values else {}))


class _Listed(tuple[str, ...]):
    def __str__(self) -> str:
        return ", ".join(self)
