"""Every write to an attempt. Locks are taken in one order: the player, then attempt or puzzle."""

import logging
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from players import outages
from players.models import Player
from players.refusals import Refused
from puzzles.models import Attempt, AttemptStep, Puzzle
from puzzles.records import refresh_record
from puzzles.rules.attempt import Do, Result, State, Step, replay, take_step
from puzzles.rules.refusals import Illegal
from puzzles.visitors import Visitor
from words.editions import graph_of

_log = logging.getLogger(__name__)
_SWEEP_AT_ONCE = 500


class Stale(Refused):
    """The step was chosen on a screen that is out of date, or was sent twice."""

    status = 409


class NotOpen(Exception):
    """There is no puzzle of that date for this visitor."""


@dataclass(frozen=True, slots=True)
class Dictionary:
    """An edition's words, as the rules ask for them."""

    edition_id: int

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and tuple(word) in graph_of(self.edition_id)


def find(visitor: Visitor, day: date, now: datetime) -> tuple[Puzzle, Attempt | None]:
    """The puzzle of `day`, with the visitor's attempt as it stands now. Raises `NotOpen`."""
    if day > visitor.today(now):
        raise NotOpen
    if attempt := visitor.attempts.select_related("puzzle").filter(date=day).first():
        overdue = _is_overdue(attempt, now)
        return attempt.puzzle, _expire_in_request(attempt, now) if overdue else attempt
    puzzle = Puzzle.objects.playable().filter(date=day).first()
    if not puzzle or not _may_begin(visitor, day, now):
        raise NotOpen
    return puzzle, None


@transaction.atomic
def play(visitor: Visitor, day: date, step: Step, *, number: int, grid: str) -> Attempt:
    """Take the step after `number` others on `grid`. Raises `Illegal`, `Stale`, `NotOpen`."""
    if visitor.player:
        Player.objects.lock(visitor.player.pk)
    mine = visitor.attempts.select_for_update(of=["self"]).select_related("puzzle").filter(date=day)
    attempt, puzzle = mine.first(), None
    if not attempt:
        # An editor may replace a puzzle until it is begun. The lock also queues a guest's two tabs.
        puzzle = Puzzle.objects.playable().select_for_update(no_key=True).filter(date=day).first()
        attempt = mine.first()
    now = timezone.now()
    if day > visitor.today(now):
        raise NotOpen
    if not attempt:
        if not puzzle or not _may_begin(visitor, day, now):
            raise NotOpen
        attempt = _begin(visitor, puzzle, day, now)
    if (number, grid) != (attempt.step_count, attempt.puzzle.grid) or _is_overdue(attempt, now):
        raise Stale(_("This page was behind."))
    _append(attempt, step, now)
    return attempt


@transaction.atomic
def expire(attempt: Attempt, now: datetime) -> Attempt:
    """`attempt` read afresh, and recorded as lost if its time has run out."""
    if attempt.player_id:
        Player.objects.lock(attempt.player_id)
    locked = Attempt.objects.select_for_update(of=["self"]).select_related("puzzle")
    attempt = locked.get(pk=attempt.pk)
    if _is_overdue(attempt, now):
        _append(attempt, Step(Do.EXPIRE), now)
    return attempt


def expire_overdue(player: Player, now: datetime) -> None:
    for attempt in Attempt.objects.open().filter(player=player, expires_at__lte=now):
        _expire_in_request(attempt, now)


def _expire_in_request(attempt: Attempt, now: datetime) -> Attempt:
    # The database may have only just come back, ahead of the heartbeat that records the outage.
    outages.note_site_is_up(now)
    return expire(attempt, now)


def sweep_overdue(now: datetime) -> None:
    """Record abandoned attempts as lost. Pages do not wait for this; it keeps their work small."""
    now = outages.known_until(now)
    # Latest first, so that rows which keep failing sink behind the rest.
    overdue = Attempt.objects.open().filter(expires_at__lte=now).order_by("-expires_at")
    for attempt in overdue[:_SWEEP_AT_ONCE]:
        try:
            expire(attempt, now)
        except Exception:
            _log.exception("Attempt %s could not be expired", attempt.pk)


@transaction.atomic
def claim(player: Player, guest: str) -> None:
    """Give a guest's attempts to `player`, except on dates that the account has already played."""
    Player.objects.lock(player.pk)
    for attempt in Visitor(None, guest).attempts.select_for_update():
        if Attempt.objects.filter(player=player, date=attempt.date).exists():
            attempt.delete()
            continue
        attempt.player, attempt.guest = player, ""
        attempt.unranked = _has_seen(player, attempt.puzzle)
        attempt.save(update_fields=["player", "guest", "unranked"])
    refresh_record(player.pk)


def steps_of(attempt: Attempt) -> list[Step]:
    return [row.step for row in attempt.steps.all()]


def replay_attempt(attempt: Attempt) -> State:
    """The state that the attempt's steps lead to. Raises `Illegal` if they cannot be replayed."""
    return replay(attempt.puzzle.start, steps_of(attempt))


def differences(attempt: Attempt) -> list[str]:
    """The stored columns that a replay does not bear out. Empty for a sound attempt."""
    try:
        expected = Attempt.columns_for(replay_attempt(attempt))
    except (Illegal, ValueError):
        return ["steps"]
    expected |= {"step_count": len(attempt.steps.all()), "date": attempt.puzzle.date}
    return [name for name, value in expected.items() if getattr(attempt, name) != value]


def _may_begin(visitor: Visitor, day: date, now: datetime) -> bool:
    return bool(visitor.player) or day == visitor.today(now)


def _has_seen(player: Player, puzzle: Puzzle) -> bool:
    return puzzle.sightings.filter(player=player).exists()


def _is_overdue(attempt: Attempt, now: datetime) -> bool:
    return attempt.is_overdue(now, []) and attempt.is_overdue(
        now, outages.since(attempt.started_at)
    )


def _begin(visitor: Visitor, puzzle: Puzzle, day: date, now: datetime) -> Attempt:
    """An attempt that is saved only if its first word is accepted."""
    counts = day == visitor.today(now)
    return Attempt(
        puzzle=puzzle,
        date=day,
        player=visitor.player,
        guest=visitor.guest,
        played_as_guest=not visitor.player,
        counts=counts,
        unranked=visitor.player is not None and _has_seen(visitor.player, puzzle),
        started_at=now,
        expires_at=visitor.end_of(day + timedelta(1)) if counts else None,
    )


def _append(attempt: Attempt, step: Step, now: datetime) -> None:
    was_playing = attempt.result == Result.PLAYING
    attempt.state = take_step(attempt.state, step, Dictionary(attempt.puzzle.edition_id))
    number, attempt.step_count = attempt.step_count, attempt.step_count + 1
    attempt.save()
    AttemptStep.objects.create(
        attempt=attempt, number=number, do=step.do.value, text=step.text, at=now
    )
    if was_playing and attempt.result != Result.PLAYING and attempt.counts and attempt.player_id:
        refresh_record(attempt.player_id)
