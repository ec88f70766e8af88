"""Making reviews in the background, one turn at a time.

The queue holds one turn of one review, however many wait in the database. That turn queues the
next behind whatever came meanwhile, so a bot waits for one turn's analysis at most.
"""

import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.db import Error
from django.db.models import Case, When
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from core.limits import Limit
from core.queueing import enqueue
from core.refusals import Refused
from games.engine.choices import ENGINE_VERSION, Analysis
from games.engine.position import Position
from games.models import Game, Move, Pool, Review
from games.queries.history import replay
from words.queries.blocklist import blocked_words
from words.queries.editions import graph_of

# Sent with `review` once it is stored. It is a shortcut, which a killed worker can lose.
completed = Signal()

_log = logging.getLogger(__name__)
_QUEUED = "review-turn-queued"  # In the cache: the game and turn that are in the queue.
_OF_BOTS = Limit("reviews-of-bots", 30, 3600)  # Programs finish games faster than they are read.
_LOST_AFTER_SECONDS = 15
_WATCHED_FOR = timedelta(seconds=6)
_STUCK_AFTER = timedelta(minutes=2)
_REST_AFTER_FAILING = timedelta(days=1)


def request_review(game: Game) -> Review:
    """The game's review as far as it has come, for somebody who waits: it goes first."""
    if not game.is_over:
        raise Refused(_("A game can be reviewed once it has ended."), "not_over")
    current = Review.objects.filter(game=game, engine__gte=Review.OLDEST_ENGINE)
    if not (review := current.first()):
        if game.pool == Pool.BOTS:
            _OF_BOTS.spend("site")
        begin([game.pk])
        review = current.get()
    if not review.is_complete and not review.has_failed:
        _watch(review)
        keep_going()
    return review


def begin(game_ids: Sequence[int]) -> None:
    """Put these finished games in line, unless they have a review that is good enough."""
    Review.objects.filter(game__in=game_ids, engine__lt=Review.OLDEST_ENGINE).delete()
    totals = dict.fromkeys(game_ids, 0)
    turns = Move.objects.filter(game__in=game_ids, kind__in=Move.TURNS)
    for game_id in turns.values_list("game", flat=True):
        totals[game_id] += 1
    reviews = [
        Review(game_id=game_id, engine=ENGINE_VERSION, total=total, **_schedule(complete=not total))
        for game_id, total in totals.items()
    ]
    Review.objects.bulk_create(reviews, ignore_conflicts=True)


def keep_going() -> None:
    """Queue the turn that is most wanted, unless one is in the queue."""
    if cache.get(_QUEUED):
        return
    now = timezone.now()
    watched_first = Case(When(watched_until__gt=now, then=0), default=1)
    waiting = Review.objects.filter(overdue_at__lte=now).order_by(watched_first, "-done", "-game")
    turn = waiting.values_list("game", "done").first()
    if turn and cache.add(_QUEUED, turn, _LOST_AFTER_SECONDS):
        enqueue("games.tasks.review_turn", *turn)


def resume() -> None:
    """Go on without waiting for the turn in the queue, which may have been lost."""
    cache.delete(_QUEUED)
    keep_going()


def review_turn(game_id: int, turn: int) -> None:
    """Analyse one turn if it is its review's next, and queue whichever is then most wanted."""
    _advance(game_id, turn)
    if cache.get(_QUEUED) == (game_id, turn):
        cache.delete(_QUEUED)
    keep_going()


def is_stuck(review: Review) -> bool:
    """Whether somebody has waited long for its next turn, which no worker takes."""
    return review.overdue_at is not None and review.overdue_at + _STUCK_AFTER < timezone.now()


def _watch(review: Review) -> None:
    now = timezone.now()
    if review.watched_until and review.watched_until > now + _WATCHED_FOR / 2:
        return
    if not review.watched_until:  # Its time in the backlog does not make it stuck.
        review.overdue_at = now
    review.watched_until = now + _WATCHED_FOR
    unchanged = Review.objects.filter(pk=review.pk, done=review.done, attempts=review.attempts)
    unchanged.update(watched_until=review.watched_until, overdue_at=review.overdue_at)


def _advance(game_id: int, turn: int) -> None:
    now = timezone.now()
    due = Review.objects.filter(game_id=game_id, done=turn, overdue_at__lte=now)
    if not (review := due.select_related("game").first()):
        return
    if review.engine != ENGINE_VERSION:  # One game is judged by one measure.
        due.update(engine=ENGINE_VERSION, turns=[], done=0, attempts=0)
        return
    # Counted beforehand, so that a turn which kills its worker is given up too.
    review.attempts = min(review.attempts + 1, Review.MOST_ATTEMPTS)
    again_at = now + _REST_AFTER_FAILING if review.has_failed else now
    due.update(attempts=review.attempts, overdue_at=again_at)
    try:
        review.add(_analyse(review.game, turn))
    except Error:
        raise  # The database's trouble is not the review's, and the task waits it out.
    except Exception:
        _log.exception("Turn %s of game %s could not be reviewed.", turn + 1, game_id)
        return
    schedule = _schedule(complete=review.is_complete)
    unchanged = Review.objects.filter(game_id=game_id, done=turn, engine=ENGINE_VERSION)
    stored = unchanged.update(turns=review.turns, done=review.done, attempts=0, **schedule)
    if stored and review.is_complete:
        completed.send_robust(Review, review=review)


def _analyse(game: Game, turn: int) -> Analysis:
    from games.engine.analysis import analyse_turn  # These load numba.
    from games.engine.luck import last_draw

    *earlier, step = replay(game, game.moves.all()[: turn + 1])
    position, words = Position.to_move(step.before), graph_of(game.edition_id)
    draw = last_draw(position.rack, [(it.move.action, it.turn) for it in earlier])
    return analyse_turn(position, step.move.action, words, blocked_words(game.language), draw=draw)


def _schedule(*, complete: bool) -> dict[str, Any]:
    now = timezone.now()
    return {"overdue_at": None, "completed_at": now} if complete else {"overdue_at": now}
