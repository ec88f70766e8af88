"""Keeps each language supplied with positions, and gives each day its own."""

import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from itertools import starmap
from random import SystemRandom
from typing import TYPE_CHECKING

from django.db import IntegrityError, transaction
from django.db.models import F
from django.db.models.functions import Abs
from django.utils import timezone

from core.queueing import enqueue
from games.rules.board import Placement, letters_of, runs_formed
from training.models import Exercise, Solver
from training.queries import exercises
from training.rules.familiar import familiar_words
from words.models import LANGUAGES, Edition
from words.queries.blocklist import blocked_words
from words.queries.editions import current_edition, graph_of
from words.shipped import shipped_lists

if TYPE_CHECKING:
    from training.rules.mining import Find

# Unused positions: mining begins below the first number, and goes on to the second.
_QUIET_STOCK = (2, 4)
_BUSY_STOCK = (15, 30)  # in a language that has rated solvers
_PIECE_SECONDS = 0.15
_DAILY_RATING = 1550
# From the last zone on earth to an hour ahead of the first.
_DAY_AROUND = (timedelta(hours=-12), timedelta(hours=15))


def restock() -> None:
    """Date the coming days' positions, and ask for mining if stock is low. Loads no engine."""
    _date_coming_days()
    for language in short_of_stock(filling=False):
        enqueue("training.tasks.mine", language)


def restock_stream(language: str) -> None:
    if exercises.unused().filter(language=language).count() < _BUSY_STOCK[0]:
        enqueue("training.tasks.mine", language)


def mine(language: str) -> bool:
    """A short piece of mining, if the language's stock is not full. True if more is wanted."""
    if language not in short_of_stock(filling=True):
        return False
    from training.rules.mining import mine_game  # Loads numba.

    code = next(one.code for one in shipped_lists().values() if one.language == language)
    edition = current_edition(code)
    words, random = graph_of(edition.pk), SystemRandom()
    familiar, avoid = familiar_words(words.alphabet), blocked_words(language)
    until = time.monotonic() + _PIECE_SECONDS
    while True:
        if find := mine_game(words, familiar, avoid, random):
            store(find, edition)
        if time.monotonic() >= until:
            break
    _date_coming_days()
    return language in short_of_stock(filling=True)


def store(find: "Find", edition: Edition) -> Exercise:
    board = find.position.board
    runs = [*runs_formed({}, starmap(Placement, board.items()))]
    runs += [run for play in find.answers for run in runs_formed(board, play.placements)]
    words = {"".join(letters_of(run)) for run in runs}
    exercise = Exercise(
        edition=edition,
        language=edition.dictionary.language,
        words=f" {' '.join(sorted(words))} ",
        mu=find.difficulty,
    )
    exercise.pose(find.position, find.answers, find.points)
    exercise.save()
    return exercise


def withdraw_blocked(
    words: Iterable[str], language: str, code: str | None, **signal: object
) -> list[str]:
    """Withdraw the positions that hold a word which has just been blocked. Editors need no note.

    A word that only leaves a dictionary changes nothing: a position keeps its edition.
    """
    for word in () if code else words:
        holding = Exercise.objects.filter(language=language, words__contains=f" {word} ")
        # A day's position gives up its date, so that the day gets another.
        holding.update(is_withdrawn=True, is_used=True, date=None)
    return []


def short_of_stock(*, filling: bool) -> list[str]:
    """The languages in which mining should begin or, if it is `filling` them, go on."""
    stock = exercises.unused_by_language()
    busy = set(Solver.objects.values_list("language", flat=True).distinct())
    return [
        language
        for language in LANGUAGES
        if stock.get(language, 0) < (_BUSY_STOCK if language in busy else _QUIET_STOCK)[filling]
    ]


def _date_coming_days() -> None:
    first, last = ((timezone.now() + offset).date() for offset in _DAY_AROUND)
    days = [first + timedelta(days) for days in range((last - first).days + 1)]
    dated = Exercise.objects.filter(language__in=LANGUAGES, date__in=days)
    done, stock = set(dated.values_list("language", "date")), exercises.unused_by_language()
    # Most players' date goes first, while a new site has few positions.
    for day in sorted(days, key=lambda day: day != timezone.now().date()):
        for language in stock:
            if (language, day) not in done:
                _give_date(language, day)


def _give_date(language: str, day: date) -> None:
    unused = exercises.unused().filter(language=language)
    if chosen := unused.order_by(Abs(F("mu") - _DAILY_RATING)).values_list("pk", flat=True).first():
        # Another worker may just have given that day a position.
        with suppress(IntegrityError), transaction.atomic():
            unused.filter(pk=chosen).update(date=day, is_used=True)
