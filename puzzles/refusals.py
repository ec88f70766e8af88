"""Puts the rules' refusals into words."""

from django.utils.translation import gettext_lazy as _

from core.refusals import Illegal, Refused
from puzzles.rules.refusals import Reason

_WORDINGS: dict[str, object] = {
    Reason.FINISHED: _("This puzzle is finished."),
    Reason.LOST: _("This attempt is lost. Play on, or reveal the word."),
    Reason.NOT_LOST: _("You can still win this puzzle. Keep going."),
    Reason.ALREADY_PLAYING_ON: _("You are already playing on."),
    Reason.GOLD_PENDING: _("Tap a gold letter first."),
    Reason.NO_TURNS: _("You have no turns left. Use your Guess Token."),
    Reason.EMPTY: _("Tap some tiles to make a word first."),
    Reason.TOO_LONG: _("A word has at most five letters."),
    Reason.NO_TILE: _("There is no active tile for “%(value)s”."),
    Reason.TILE_REUSED: _("Each tile can be used once in a word, and %(value)s is used up."),
    Reason.REPEATED: _("You have already played %(value)s. No turn was used."),
    Reason.UNKNOWN_WORD: _("%(value)s is not in the dictionary. No turn was used."),
    Reason.NOT_GOLD: _("Only a gold letter can be placed."),
    Reason.TOKEN_LOCKED: _("The Guess Token becomes active after your first miss."),
    Reason.TOKEN_GONE: _("The Guess Token can no longer be used."),
}


class IllegalStep(Refused):
    """A refusal by the rules. Its code is their reason, and its `value` a letter or a word."""

    def __init__(self, illegal: Illegal) -> None:
        values = {"value": illegal.values[0]} if illegal.values else {}
        super().__init__(_WORDINGS[illegal.reason], illegal.reason.value, **values)
