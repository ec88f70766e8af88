"""A player's own mistakes: noting them from a review, and each try at one."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from core.queueing import enqueue
from games.engine.position import Position
from games.models import Review, Seat
from games.queries.history import replay
from games.rules.turns import Play
from players.models import Player
from training.models import Mistake
from training.models.posed import written
from training.rules.outcomes import Outcome, Step
from training.rules.returns import AS_GOOD_WITHIN, first_due, next_due, worst_misses
from words.queries.editions import graph_of

_RECENT = timedelta(days=14)  # Reviews of years of old games would bury the player.
_QUEUED_AT_ONCE = 20


def collect(seat: Seat, review: Review) -> None:
    """Note the seat's worst misses, unless that has been done. The review is complete."""
    game, player = review.game, seat.player
    if not game.ended_at or game.ended_at < timezone.now() - _RECENT or player.deleted_at:
        return
    if Mistake.objects.filter(game=game, player=player).exists():
        return
    history = replay(game)
    analyses = enumerate(review.analyses)
    own = {step: one for step, one in analyses if history[step].move.seat == seat.number}
    ended = game.ended_at.astimezone(player.zone).date()
    for place, miss in enumerate(worst_misses(own)):
        assert isinstance(miss.best.action, Play)
        mistake = Mistake(
            player=player,
            game=game,
            step=miss.step,
            edition_id=game.edition_id,
            language=game.language,
            scored=miss.taken.points,
            loss=miss.loss,
            due_on=first_due(ended, place),
        )
        position = Position.to_move(history[miss.step].before)
        mistake.pose(position, [miss.best.action], miss.best.points)
        mistake.save()
        enqueue("training.tasks.weigh_mistake", mistake.pk)


def weigh(mistake_id: int) -> None:
    """Store each play that is as good as the best, after which the mistake can be tried."""
    unweighed = Mistake.objects.filter(pk=mistake_id, is_weighed=False)
    if not (mistake := unweighed.select_related("game").first()):
        return
    from games.engine.analysis import plays_as_good  # Loads numba.

    turn, best = replay(mistake.game)[mistake.step], mistake.best.action
    assert isinstance(best, Play)
    words = graph_of(mistake.edition_id)
    equals = plays_as_good(Position.to_move(turn.before), best, words, AS_GOOD_WITHIN)
    answers = dict.fromkeys(written(play.placements) for play in (best, *equals))
    answers.pop(written(turn.move.placements), None)
    unweighed.update(answers=list(answers), is_weighed=True)


def queue_unweighed() -> None:
    unweighed = Mistake.objects.filter(is_weighed=False).order_by("-pk")
    for mistake_id in unweighed.values_list("pk", flat=True)[:_QUEUED_AT_ONCE]:
        enqueue("training.tasks.weigh_mistake", mistake_id)


@transaction.atomic
def take_step(player: Player, mistake_id: int, step: Step) -> Mistake:
    """The mistake after `step`. The first step of a try settles whether and when it comes back."""
    mistake = Mistake.objects.select_for_update().get(pk=mistake_id, player=player)
    today = player.today(timezone.now())
    before = mistake.outcome_on(today)
    if before is Outcome.OPEN:
        mistake.failures += step is not Step.RIGHT
        mistake.due_on = None if step is Step.RIGHT else next_due(today, mistake.failures)
    mistake.outcome = before.after(step)
    mistake.save(update_fields=["failures", "due_on", "outcome"])
    return mistake
