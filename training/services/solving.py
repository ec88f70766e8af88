"""Judging a play in a posed position, dealing rated ones, and what a try does to the ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.db.models import Case, F, When
from django.db.models.functions import Abs
from django.utils import timezone
from django.utils.translation import gettext as _

from core.limits import Limit
from core.refusals import Illegal, Refused
from games.engine.choices import Choice
from games.refusals import refusal_of
from games.rules.bag import SEED_BYTES, Bag
from games.rules.board import Placement
from games.rules.plays import check_words
from games.rules.turns import State, score_draft
from games.services.drafts import Draft, draft_at
from players.models import Player
from players.services.people_only import check_person
from players.services.suspension import check_active
from training.models import Exercise, Posed, Solver, Try
from training.models.posed import written
from training.queries import exercises
from training.rules.outcomes import Outcome, Step
from training.rules.rating import Strength, rated
from training.services.stock import restock_stream
from words.queries.editions import graph_of

_STEPS = Limit("training-step", count=60, seconds=60)
_DEALS = Limit("training-deal", count=100, seconds=900)
# A position that others have tried is dealt first, unless an unused one is this much nearer to the
# solver's rating. So positions' ratings settle, and the stock lasts.
_LIKING_FOR_USED = 200


class AccountNeeded(Refused):
    status = 403


@dataclass(frozen=True, slots=True)
class Judged:
    step: Step
    tried: Choice | None = None


def require_admitted(player: Player | None) -> None:
    if not player and not settings.GUEST_PLAY:
        raise AccountNeeded(_("Sign in to solve positions."), "account_needed")
    if player:
        check_person(player)


def draft_on(sender: str, posed: Posed, placements: Sequence[Placement]) -> Draft:
    return draft_at(sender, posed, _state(posed), placements)


def judge(sender: str, posed: Posed, placements: Sequence[Placement] | None) -> Judged:
    """The step that a play is, or that giving up is for None. An illegal play is `Refused`."""
    _STEPS.spend(sender)
    if placements is None:
        return Judged(Step.GIVE_UP)
    try:
        score = score_draft(_state(posed), 0, placements)
        check_words(score, graph_of(posed.edition_id))
    except Illegal as illegal:
        raise refusal_of(illegal, posed) from None
    step = Step.RIGHT if written(placements) in posed.answers else Step.WRONG
    return Judged(step, posed.choice(placements, score.points))


def deal(player: Player, language: str) -> int | None:
    """The id of the player's rated position, or None while there is none that they have not had.

    It stays the same until they take a step in it.
    """
    _DEALS.spend(player.pk)
    with transaction.atomic():
        _lock(player)
        if waiting := exercises.open_try(player, language):
            return waiting.exercise_id
        solver = Solver.objects.get_or_create(player=player, language=language)[0]
        stream = exercises.standing().filter(language=language, date=None)
        distance = Abs(F("mu") - solver.mu) + Case(
            When(is_used=False, then=float(_LIKING_FOR_USED)), default=0.0
        )
        nearest = stream.exclude(tries__player=player).order_by(distance, "pk")
        # The update misses a position that has just been given to a day.
        while chosen := nearest.values_list("pk", flat=True).first():
            if stream.filter(pk=chosen).update(is_used=True):
                Try.objects.create(player=player, exercise_id=chosen)
                break
    restock_stream(language)
    return chosen


@transaction.atomic
def take_step(player: Player, exercise_id: int, step: Step) -> Try:
    """The try after `step`. Only its first step is counted, and rated if it is of the stream."""
    _lock(player)
    exercise = Exercise.objects.select_for_update(no_key=True).get(pk=exercise_id)
    attempt = Try.objects.get_or_create(player=player, exercise=exercise)[0]
    attempt.exercise, before = exercise, Outcome(attempt.outcome)
    if before is Outcome.OPEN:
        attempt.tried_at, solved = timezone.now(), step is Step.RIGHT
        if not exercise.date and not exercise.is_withdrawn:
            _rate(attempt, solved=solved)
        exercise.tried += 1
        exercise.solved += solved
        exercise.save(update_fields=["mu", "sigma", "tried", "solved"])
    attempt.outcome = before.after(step)
    attempt.save()
    return attempt


def _lock(player: Player) -> None:
    [current] = Player.objects.locked(player.pk)
    check_active(current)
    check_person(current)


def _rate(attempt: Try, *, solved: bool) -> None:
    exercise = attempt.exercise
    solver = exercises.solver_of(attempt.player, exercise.language)
    attempt.rating_before = solver.points
    (solver.mu, solver.sigma), (exercise.mu, exercise.sigma) = rated(
        Strength(solver.mu, solver.sigma), Strength(exercise.mu, exercise.sigma), solved=solved
    )
    attempt.rating_after = solver.points
    solver.tried += 1
    solver.solved += solved
    solver.save()


def _state(posed: Posed) -> State:
    at = posed.position
    return State(at.tile_set, at.layout, at.board, Bag(bytes(SEED_BYTES), ()), (at.rack, ()))
