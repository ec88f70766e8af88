"""Puts the rules' refusals into words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.models import Game
from games.rules.refusals import Illegal, Reason
from players.refusals import Refused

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


class IllegalMove(Refused):
    """A refusal by the rules, with its `reason` and `values` kept beside the wording."""

    def __init__(self, illegal: Illegal, game: Game) -> None:
        self.reason, self.values = illegal.reason, illegal.values
        details = {"values": ", ".join(self.values)}
        if self.reason is Reason.UNKNOWN_WORDS:
            message = ngettext(
                "%(values)s is not in the %(dictionary)s dictionary.",
                "%(values)s are not in the %(dictionary)s dictionary.",
                len(self.values),
            ) % (details | {"dictionary": game.edition.dictionary})
        else:
            message = _MESSAGES[self.reason] % details
        super().__init__(message)
