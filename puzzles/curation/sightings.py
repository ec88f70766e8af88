"""Who has seen which answer. Whatever shows or takes a stored puzzle's answer comes here first."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from players.models import Player
from puzzles.models import AnswerSighting, Attempt, Puzzle
from puzzles.services.schedule import calendar_lock


def all_editors() -> QuerySet[Player]:
    """Everyone who can open the calendar."""
    return Player.objects.people().filter(
        Q(is_superuser=True)
        | Q(groups__permissions__codename="view_puzzle")
        | Q(user_permissions__codename="view_puzzle"),
        is_staff=True,
    )


def add_sightings(editor: Player | None, puzzles: Iterable[Puzzle], *, shown: bool = True) -> None:
    """Leave the editor unranked on these puzzles, except where their attempt has already ended.

    With no editor, any of them may have seen the answers, so it counts for all and uncovers none.
    """
    ids = [puzzle.pk for puzzle in puzzles]
    if not ids:
        return
    players = {editor.pk} if editor else set(all_editors().values_list("pk", flat=True))
    with calendar_lock():
        # A first word takes the same lock, so it either finds the sighting or is found below.
        locked = Puzzle.objects.select_for_update(no_key=True).filter(pk__in=ids)
        ids = list(locked.values_list("pk", flat=True))
        AnswerSighting.objects.add_all(ids, players, shown=shown and editor is not None)
        Attempt.objects.open().filter(player__in=players, puzzle__in=ids).update(unranked=True)
