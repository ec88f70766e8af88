"""Keeps each player's record in step with their attempts."""

from puzzles.models import Attempt, Record
from puzzles.models.record import SUMS
from puzzles.rules.attempt import Result
from puzzles.rules.languages import Language
from puzzles.rules.streaks import Dates


def refresh_record(language: Language, player_id: int) -> None:
    """Work the player's record out again. Call it, with the player locked, when results change."""
    attempts = Attempt.objects.of(language).filter(player=player_id)
    record = Record(
        player_id=player_id, language=language.code, **attempts.ranked().aggregate(**SUMS)
    )
    wins = attempts.ended().filter(result=Result.WON.value)
    record.won = Dates.of(wins.values_list("date", flat=True))
    Record.objects.bulk_create(
        [record],
        update_conflicts=True,
        unique_fields=["player", "language"],
        update_fields=[*SUMS, "last_won", "won_bits"],
    )
