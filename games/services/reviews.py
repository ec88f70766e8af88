"""Making the review of a finished game in the background."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.position import Position
from games.models import Game, Move, Review
from games.services.history import replay
from players.queueing import enqueue
from players.refusals import Refused
from words.blocklist import blocked_words
from words.editions import graph_of

_LOST_AFTER = timedelta(seconds=30)
_ASK_AGAIN_AFTER = timedelta(minutes=2)


def request_review(game: Game) -> Review:
    """The game's review as far as it has come. The first request begins it."""
    if not game.is_over:
        raise Refused(_("A game can be reviewed once it has ended."))
    if review := Review.objects.filter(game=game).first():
        return review
    total = game.moves.exclude(kind__in=[Move.Kind.RESIGN, Move.Kind.TIMEOUT]).count()
    defaults = {"total": total, "overdue_at": timezone.now() + _LOST_AFTER if total else None}
    with transaction.atomic():
        review, created = Review.objects.get_or_create(game=game, defaults=defaults)
        if created:
            _queue_next_turn(review)
    return review


def review_turn(game_id: int, turn: int) -> None:
    """Analyse one turn if it is the next, and queue the one after: a bot may be waiting."""
    from games.engine.analysis import analyse_turn  # Loads numba.

    due = Review.objects.filter(game_id=game_id, done=turn, total__gt=turn)
    if not (review := due.select_related("game").first()):
        return
    game = review.game
    step = replay(game, game.moves.all()[: turn + 1])[-1]
    position, words = Position.to_move(step.before), graph_of(game.edition_id)
    review.add(analyse_turn(position, step.move.action, words, blocked_words(game.language)))
    overdue_at = None if review.is_complete else timezone.now() + _LOST_AFTER
    if due.update(turns=review.turns, done=review.done, overdue_at=overdue_at):
        _queue_next_turn(review)


def queue_lost_reviews() -> None:
    now = timezone.now()
    for review in Review.objects.filter(overdue_at__lt=now).defer("turns"):
        unchanged = Review.objects.filter(pk=review.pk, overdue_at=review.overdue_at)
        if unchanged.update(overdue_at=now + _ASK_AGAIN_AFTER):
            _queue_next_turn(review)


def _queue_next_turn(review: Review) -> None:
    if not review.is_complete:
        enqueue("games.tasks.review_turn", review.game_id, review.done)
