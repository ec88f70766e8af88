"""Keeps each puzzle's tallies in step with its ranked attempts, in the same transaction."""

from collections.abc import Iterable

from django.db import connection, transaction
from django.db.models import Count

from puzzles.models import Attempt, Tally
from puzzles.rules.languages import Language

_ADD = (
    f"INSERT INTO {Tally._meta.db_table} AS kept (language, date, score, players)"
    " VALUES (%s, %s, %s, %s)"
    " ON CONFLICT (language, date, score) DO UPDATE SET players = kept.players + excluded.players"
)


def count_in(attempts: Iterable[Attempt]) -> None:
    """Call it once for an attempt: when it ends, or when an account takes it over."""
    _add(attempts, 1)


def count_out(player_id: int) -> None:
    """Call it, with the player locked, just before their attempts are deleted."""
    _add(Attempt.objects.filter(player=player_id), -1)


@transaction.atomic
def recount(language: Language) -> None:
    """For code that stores attempts behind the services' back, while nobody plays."""
    ranked = Attempt.objects.of(language).ranked()
    rows = ranked.values("language", "date", "score").annotate(players=Count("*"))
    Tally.objects.filter(language=language.code).delete()
    Tally.objects.bulk_create(Tally(**row) for row in rows)


def _add(attempts: Iterable[Attempt], players: int) -> None:
    # Sorted, so that two transactions lock their rows in one order.
    rows = sorted((a.language, str(a.date), a.score, players) for a in attempts if a.is_ranked)
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(_ADD, rows)
