"""Keeps an editor from finding a hidden answer by trying words.

Retiring, blocking, removing or planning a word shows whether a coming puzzle has it, and "no" is a
clue as well. So it counts as seeing every hidden puzzle whose tiles can spell the word. Editors see
the tiles anyway, so that choice says nothing, and for the other puzzles they knew the reply.
All else that a page says is worked out without the hidden answers. Each language has its own pool
and word lists, so a word is a clue to that language's puzzles only.
"""

from collections.abc import Collection, Iterable
from datetime import date, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.debug import sensitive_variables

from players.models import Player
from puzzles.curation.sightings import add_sightings, all_editors
from puzzles.models import AnswerSighting, Attempt, PoolAnswer, Puzzle
from puzzles.rules.attempt import WORD_LENGTH
from puzzles.rules.languages import LANGUAGES, Language
from puzzles.services.schedule import SECRET_RANDOM, earliest_today, puzzles_near

_DATES_NAMED = 10


def first_open_date() -> date:
    """The earliest on which an attempt can still count: it may be finished on the day after."""
    return earliest_today(timezone.now()) - timedelta(1)


def hidden_from(language: Language, editor: Player | None) -> QuerySet[Puzzle]:
    """The puzzles on which this editor, or with None any editor, may yet be ranked."""
    coming = Puzzle.objects.of(language).filter(Q(date=None) | Q(date__gte=first_open_date()))
    return coming.exclude(sightings__player=editor) if editor else coming


def known_near(language: Language, editor: Player, day: date) -> QuerySet[Puzzle]:
    """The puzzles within two years of `day` whose answers can no longer help this editor."""
    seen = AnswerSighting.objects.filter(puzzle=OuterRef("pk"), player=editor)
    return puzzles_near(language, day).filter(Exists(seen) | Q(date__lt=first_open_date()))


def can_spell(puzzle: Puzzle, words: Iterable[int]) -> bool:
    """Whether its tiles spell any of `words`, which are given as their `Language.bits`."""
    absent = ~puzzle.played_in.bits(puzzle.grid)
    return any(not bits & absent for bits in words)


@sensitive_variables()
def try_words(language: Language, editor: Player | None, words: Iterable[str]) -> list[str]:
    """Count the puzzles that `words` could be a clue to as seen. Returns what to say of that."""
    bits = {
        language.bits(word)
        for word in words
        if len(word) <= WORD_LENGTH and language.has_tiles_for(word)
    }
    puzzles = [
        puzzle
        for puzzle in hidden_from(language, editor).only("language", "grid")
        if can_spell(puzzle, bits)
    ]
    return count_as_seen(editor, puzzles)


def count_as_seen(editor: Player | None, puzzles: Collection[Puzzle]) -> list[str]:
    """Leave the editor unranked on puzzles that stay covered. Returns what to say of that."""
    if not puzzles or not (editor or all_editors().exists()):
        return []
    add_sightings(editor, puzzles, shown=False)
    if editor:
        note = ngettext(
            "This could hint at the answer of %(count)d covered puzzle, so you are unranked on it. "
            "The calendar marks it.",
            "This could hint at the answers of %(count)d covered puzzles, so you are unranked on "
            "them. The calendar marks them.",
            len(puzzles),
        )
    else:
        note = ngettext(
            "No editor was named, so all of them are unranked on %(count)d puzzle.",
            "No editor was named, so all of them are unranked on %(count)d puzzles.",
            len(puzzles),
        )
    return [note % {"count": len(puzzles)}]


def retire_words(language: Language, editor: Player, words: Collection[str]) -> list[str]:
    """What to tell the editor who takes `words` out of the pool."""
    return try_words(language, editor, words) + _losses(language, words, refused=False)


def remove_words(
    editor: Player | None, words: Iterable[str], language: str, code: str | None, **signal: object
) -> list[str]:
    """What to tell the editor who blocks `words`, or takes them out of the dictionary `code`."""
    played_in = LANGUAGES.get(language)
    if not played_in or code not in (None, played_in.dictionary, played_in.also_in):
        return []
    short = {word for word in words if len(word) <= WORD_LENGTH}
    notes = try_words(played_in, editor, short)
    return notes + _losses(played_in, short, refused=code != played_in.also_in)


def answers_left(language: Language, day: date) -> int:
    """How many answers are free on `day`, supposing that each hidden puzzle took one."""
    over = puzzles_near(language, day).filter(date__lt=first_open_date())
    free = PoolAnswer.objects.usable(language).exclude(word__in=over.values("answer"))
    hidden = hidden_from(language, None) & (
        puzzles_near(language, day) | Puzzle.objects.of(language).filter(date=None)
    )
    return max(free.count() - hidden.count(), 0)


@sensitive_variables()
def suggest_answer(language: Language, editor: Player, day: date) -> str:
    """A pool answer that is free as far as the editor knows, or nothing.

    It is one that no hidden puzzle can spell, if there is any: saving that costs no rank.
    """
    known = known_near(language, editor, day) | Puzzle.objects.of(language).filter(
        date=None, sightings__player=editor
    )
    free = PoolAnswer.objects.usable(language).exclude(word__in=known.values("answer"))
    words = list(free.values_list("word", flat=True))
    SECRET_RANDOM.shuffle(words)
    absent = [
        ~language.bits(grid)
        for grid in hidden_from(language, editor).values_list("grid", flat=True)
    ]
    for word in words:
        bits = language.bits(word)
        if all(bits & lacking for lacking in absent):
            return word
    return words[0] if words else ""


def _losses(language: Language, words: Collection[str], *, refused: bool) -> list[str]:
    """What the next sweep does to puzzles with these answers, which are `refused` or only unfit."""
    coming = Puzzle.objects.of(language).filter(
        date__gte=earliest_today(timezone.now()), withdrawn_at=None
    )
    begun = Exists(Attempt.objects.filter(puzzle=OuterRef("pk")))
    fates = {
        _(
            "This takes the generated puzzle off these dates, which get another within a minute: "
            "%(dates)s."
        ): coming.filter(~begun, chosen_by_editor=False)
    }
    if refused:
        fates |= {
            _(
                "This takes an editor’s planned puzzle off these dates: %(dates)s. Within a minute "
                "it becomes a draft, and a generated puzzle takes its place."
            ): coming.filter(~begun, chosen_by_editor=True),
            _(
                "A puzzle with this answer is already being played: %(dates)s. Consider "
                "withdrawing it."
            ): coming.filter(begun),
        }
    notes = []
    for note, puzzles in fates.items():
        if days := [p.start.date for p in puzzles.order_by("date") if p.answer in words]:
            named = "; ".join(map(date_format, days[:_DATES_NAMED]))
            notes.append(note % {"dates": named + ("; …" if days[_DATES_NAMED:] else "")})
    return notes
