"""Reads each completed review once for each person in it: for their insights and mistakes."""

import logging
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.db import Error, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from core.batches import paced
from games.models import Review, Seat
from games.queries.history import replay
from players.models import Player
from training.models import Insight
from training.rules.insights import Phase, tally
from training.services import mistakes

_log = logging.getLogger(__name__)
_AT_ONCE = 100
_SLOW_COMMIT = timedelta(minutes=5)


def review_completed(review: Review, **kwargs: object) -> None:
    for seat in _unread().filter(game=review.game_id):
        _read(seat)


def read_reviews() -> None:
    """The sweep, for when the signal was lost. Once a day it looks at every review."""
    now = timezone.now()
    key, unread = f"reviews-read-until:{now.date()}", _unread()
    if since := cache.get(key):
        unread = unread.filter(game__review__completed_at__gte=since)
    seats = list(unread.order_by("game__review__completed_at")[:_AT_ONCE])
    for seat in paced(seats):
        try:
            _read(seat)
        except Error:
            raise
        except Exception:
            _log.exception("The review of game %s could not be read.", seat.game_id)
    until = seats[-1].game.review.completed_at if len(seats) == _AT_ONCE else now - _SLOW_COMMIT
    cache.set(key, until, timedelta(days=1).total_seconds())


def _unread() -> QuerySet[Seat]:
    read = Insight.objects.filter(
        game=OuterRef("game"),
        player=OuterRef("player"),
        reviewed_at=OuterRef("game__review__completed_at"),
    )
    people = Seat.objects.filter(
        player__bot_level=None, player__declared_bot=False, player__deleted_at=None
    )
    reviewed = people.filter(game__review__completed_at__isnull=False, game__review__total__gt=0)
    return reviewed.exclude(Exists(read)).select_related("player", "game__review")


def _read(seat: Seat) -> None:
    game, review = seat.game, seat.game.review
    states = (step.before for step in replay(game))
    sums = tally(zip(states, review.analyses, strict=False), seat.number)
    fields: dict[str, Any] = {
        "reviewed_at": review.completed_at,
        "ended_at": game.ended_at,
        "language": game.language,
        **{f"{phase}_turns": sums.turns[phase] for phase in Phase},
        **{f"{phase}_lost": sums.lost[phase] for phase in Phase},
        "bingos_found": sums.bingos_found,
        "bingos_missed": sums.bingos_missed,
        "missed_words": sums.missed_words,
        "played_words": sorted(sums.played_words),
    }
    with transaction.atomic():
        # The lock keeps this from coming after the deletion of their account.
        [player] = Player.objects.locked(seat.player_id)
        if not player.deleted_at:
            Insight.objects.update_or_create(game=game, player=player, defaults=fields)
            mistakes.collect(seat, review)
