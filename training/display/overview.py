"""What the training page and the front page say of a player's training."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Prefetch, Q, QuerySet
from django.utils.safestring import SafeString

from core.numbers import signed
from games.display.board import render_board, render_rack
from games.models import Game
from games.rules.tiles import TILE_SETS
from players.models import Player
from training.models import Exercise, Mistake, Solver
from training.queries import exercises
from training.rules.outcomes import Outcome

_RECENT_TRIES = 10
_LISTED_MISTAKES = 30


@dataclass(frozen=True, slots=True)
class Daily:
    board: SafeString
    rack: SafeString
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class PastTry:
    exercise_id: int
    solved: bool
    change: str


@dataclass(frozen=True, slots=True)
class Stream:
    solver: Solver
    recent: list[PastTry]  # oldest first


@dataclass(frozen=True, slots=True)
class MistakeRow:
    id: int
    opponent: str
    turn: int
    loss: int
    due_on: date | None
    rack: SafeString


@dataclass(frozen=True, slots=True)
class Mistakes:
    due: int
    coming: int
    found: int


def daily_of(exercise: Exercise, outcome: Outcome) -> Daily:
    at = exercise.position
    board = render_board(at.layout, at.board, at.tile_set)
    return Daily(board, render_rack(at.rack, at.tile_set), outcome)


def stream_of(player: Player, language: str) -> Stream:
    tries = exercises.stream_tries(player, language)
    latest = tries.exclude(rating_after=None).order_by("-tried_at")[:_RECENT_TRIES]
    recent = [
        PastTry(one.exercise_id, one.outcome == Outcome.SOLVED, signed(one.rating_change))
        for one in latest
    ]
    return Stream(exercises.solver_of(player, language), recent[::-1])


def mistakes_of(player: Player, today: date) -> Mistakes:
    counts = Mistake.objects.filter(player=player, is_weighed=True).aggregate(
        due=Count("pk", filter=Q(due_on__lte=today)),
        coming=Count("pk", filter=Q(due_on__gt=today)),
        found=Count("pk", filter=Q(due_on=None)),
    )
    return Mistakes(**counts)


def due_mistakes(player: Player, today: date) -> QuerySet[Mistake]:
    return Mistake.objects.filter(player=player).due(today)


def mistake_rows(player: Player, today: date) -> tuple[list[MistakeRow], list[MistakeRow]]:
    """The first of those that are due, and of those to come."""
    coming = Mistake.objects.filter(player=player, is_weighed=True, due_on__gt=today)
    return _rows(due_mistakes(player, today)), _rows(coming.order_by("due_on", "-loss"))


def opponent_in(mistake: Mistake) -> str:
    other = next(it for it in mistake.game.pair if it.player_id != mistake.player_id)
    return other.player.marked_name


def _rows(mistakes: QuerySet[Mistake]) -> list[MistakeRow]:
    games = Prefetch("game", Game.objects.only("pk").with_seats())
    return [
        MistakeRow(
            id=one.pk,
            opponent=opponent_in(one),
            turn=one.step + 1,
            loss=one.loss,
            due_on=one.due_on,
            rack=render_rack(one.rack, TILE_SETS[one.language]),
        )
        for one in mistakes.defer("answers", "board").prefetch_related(games)[:_LISTED_MISTAKES]
    ]
