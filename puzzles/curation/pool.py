"""An editor's changes to the answer pool."""

from collections.abc import Collection
from functools import lru_cache

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Refused
from players.models import Player
from puzzles.curation import clues
from puzzles.curation.proposals import read_answer
from puzzles.curation.verdicts import fault
from puzzles.models import PoolAnswer
from puzzles.queries.lexicons import Standard, current_standard
from puzzles.rules.fairness import Rule, check_answer
from puzzles.rules.generator import generate
from puzzles.rules.languages import LANGUAGES, Language
from puzzles.services.schedule import FEW_ANSWERS, SECRET_RANDOM
from words.services import history


def read_new_answer(language: Language, text: str) -> str:
    """`text` as a word for the pool. Raises `Refused`. Slow, but not twice for one word."""
    word = read_answer(language, text)
    if (rules := _broken_rules(word, current_standard(language))) is not None:
        faults = [*map(fault, rules)] or [_("No fair grid was found for it.")]
        raise Refused(" ".join([_("The generator would never use this word."), *faults]), "unfair")
    return word


def set_use(editor: Player, answers: Collection[PoolAnswer], in_use: bool) -> list[str]:
    """Retire answers, or take them into use again. Returns what to tell the editor."""
    changed = [answer for answer in answers if answer.in_use != in_use]
    notes = count_as_tried(editor, changed, in_use)
    with transaction.atomic():
        PoolAnswer.objects.filter(pk__in=[one.pk for one in changed]).update(in_use=in_use)
        history.log(editor, changed, _("Taken into use again.") if in_use else _("Retired."))
    return notes


def count_as_tried(editor: Player, answers: Collection[PoolAnswer], in_use: bool) -> list[str]:
    """What to tell the editor who is about to give `answers` this use, at the cost of ranks."""
    notes = []
    for code, language in LANGUAGES.items():
        if not (words := {answer.word for answer in answers if answer.language == code}):
            continue
        if not in_use:
            notes += clues.retire_words(language, editor, words)
        elif clues.answers_left(language, timezone.now().date()) < FEW_ANSWERS:
            # With no other answer left, a gap that stays shows that this one is taken.
            notes += clues.try_words(language, editor, words)
    return notes


@lru_cache(maxsize=16)
def _broken_rules(word: str, standard: Standard) -> list[Rule] | None:
    """Why the generator would never use `word`: none of the rules if it is for want of a grid."""
    lexicon = standard.lexicon
    if generate(timezone.now().date(), [word], lexicon, SECRET_RANDOM):
        return None
    return [finding.rule for finding in check_answer(word, lexicon) if not finding.passed]
