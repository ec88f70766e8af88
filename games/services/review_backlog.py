"""Finds the finished games that nobody has asked to have reviewed, a few each minute.

Nothing is written when a game ends, so the sweep that ends thousands pays nothing for this.
"""

from datetime import timedelta

from django.core.cache import cache
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from games.models import Game, Review, Seat
from games.services import reviews

TURNS_A_MINUTE = 250  # About ten games, and a quarter of a core.
_LONGEST = 150  # moves. Only endless swapping makes a game longer, and that waits to be asked for.


def take_up_games() -> None:
    """Top up the reviews in line to a minute's worth, the newest games first."""
    in_line = Review.objects.filter(overdue_at__lte=timezone.now())
    room = TURNS_A_MINUTE - in_line.aggregate(turns=Sum(F("total") - F("done"), default=0))["turns"]
    if room > 0:
        chosen = []
        finished = _unreviewed().filter(ended_at__isnull=False).order_by("-pk")
        for game_id, moves in finished.values_list("pk", "step")[:room]:
            if room > 0:
                chosen.append(game_id)
                room -= moves
        reviews.begin(chosen)
    reviews.keep_going()


def _unreviewed() -> QuerySet[Game]:
    """Running games too. Once a day this reads every game, and otherwise only the later ones."""
    people = Seat.objects.filter(
        game=OuterRef("pk"), player__bot_level=None, player__declared_bot=False
    )
    lacking = Q(review=None) | Q(review__engine__lt=Review.OLDEST_ENGINE)
    games = Game.objects.filter(lacking, Exists(people), step__lte=_LONGEST)
    key = f"reviewed-below:{timezone.now().date()}"
    newest = Game.objects.aggregate(pk=Max("pk", default=0))["pk"]
    later = games.filter(pk__gte=cache.get(key, 0))
    oldest = later.order_by("pk").values_list("pk", flat=True).first() or newest
    cache.set(key, oldest, timedelta(days=1).total_seconds())
    return games.filter(pk__gte=oldest)
