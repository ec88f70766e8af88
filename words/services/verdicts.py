"""Whether typed text is a word in a dictionary, and if not, why."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.limits import LocalLimit
from words.lexicon.alphabets import WORD_LENGTHS
from words.models import Dictionary
from words.queries.editions import graph_of

CHECKS = LocalLimit(120)


@dataclass(frozen=True)
class Verdict:
    dictionary: Dictionary
    word: str  # as the dictionary's tiles spell it, or empty if it could never be played
    valid: bool = False
    obstacle: str = ""  # why it could never be played


def check_word(sender: str, text: str, dictionaries: Iterable[Dictionary]) -> list[Verdict]:
    """Each dictionary's verdict, counted as one check against `sender`."""
    CHECKS.spend(sender)
    return [judge(text, each) for each in dictionaries]


def judge(text: str, dictionary: Dictionary) -> Verdict:
    """The verdict of the dictionary's current edition."""
    letters = dictionary.alphabet.spell(text)
    if not letters:
        return Verdict(dictionary, "", obstacle=_("These tiles cannot spell it."))
    if len(letters) not in WORD_LENGTHS:
        limits = {"fewest": WORD_LENGTHS[0], "most": WORD_LENGTHS[-1]}
        obstacle = _("A word takes %(fewest)d to %(most)d tiles.") % limits
        return Verdict(dictionary, "", obstacle=obstacle)
    assert dictionary.current_id
    return Verdict(dictionary, "".join(letters), letters in graph_of(dictionary.current_id))
