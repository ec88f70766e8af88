"""Which mined positions there are, and who may see them."""

from datetime import date

from django.db.models import Count, Q, QuerySet

from players.models import Player
from training.models import Exercise, Solver, Try
from training.rules.outcomes import Outcome


def standing() -> QuerySet[Exercise]:
    return Exercise.objects.filter(is_withdrawn=False)


def open_to(player: Player | None, today: date) -> QuerySet[Exercise]:
    """The days' positions so far, and those of the stream that were dealt to `player`."""
    dealt = Try.objects.filter(player=player).values("exercise")
    dated = Q(date__lte=today)
    return standing().filter(dated | Q(pk__in=dealt) if player else dated)


def of_the_day(language: str, day: date) -> Exercise | None:
    dated = Exercise.objects.filter(language=language, date=day)
    return dated.select_related("edition__dictionary").first()


def unused() -> QuerySet[Exercise]:
    return Exercise.objects.filter(is_used=False)


def unused_by_language() -> dict[str, int]:
    return dict(unused().values_list("language").annotate(Count("pk")).order_by())


def stream_tries(player: Player, language: str) -> QuerySet[Try]:
    own = Try.objects.filter(player=player, exercise__language=language)
    return own.filter(exercise__date=None, exercise__is_withdrawn=False)


def open_try(player: Player, language: str) -> Try | None:
    """The rated position that waits for the player's first step."""
    return stream_tries(player, language).filter(outcome=Outcome.OPEN).first()


def solver_of(player: Player, language: str) -> Solver:
    """Unsaved, until their first rated try."""
    stored = Solver.objects.filter(player=player, language=language).first()
    return stored or Solver(player=player, language=language)
