"""Who has seen which answer. Whatever shows or takes a stored puzzle's answer comes here first."""

from collections.abc import Iterable

from players.models import Player
from puzzles.models import AnswerSighting, Attempt, Puzzle
from puzzles.schedule import calendar_lock


def record_sightings(editor: Player, puzzles: Iterable[Puzzle]) -> None:
    """Leave the editor unranked on these puzzles, except where their attempt has already ended."""
    ids = [puzzle.pk for puzzle in puzzles]
    with calendar_lock():
        # A first word takes the same lock, so it either finds the sighting or is found below.
        locked = Puzzle.objects.select_for_update(no_key=True).filter(pk__in=ids)
        AnswerSighting.objects.bulk_create(
            [
                AnswerSighting(puzzle_id=pk, player=editor)
                for pk in locked.values_list("pk", flat=True)
            ],
            ignore_conflicts=True,
        )
        Attempt.objects.open().filter(player=editor, puzzle__in=ids).update(unranked=True)
