"""Every write to an attempt. Locks are taken in one order: the player, then attempt or puzzle."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.batches import paced
from core.limits import Limit
from core.prepared import prepared
from core.refusals import Illegal, Refused, Stale
from players.models import Player
from players.services import outages
from players.services.changes import announce
from players.services.people_only import check_person
from puzzles.models import Attempt, AttemptStep, Puzzle
from puzzles.models.attempt import AttemptQuerySet
from puzzles.queries.puzzles import playable_on
from puzzles.queries.topics import topics_of_result
from puzzles.queries.visitors import Visitor
from puzzles.refusals import IllegalStep
from puzzles.rules.attempt import Do, Result, Step, take_step
from puzzles.rules.days import LAST_ZONE, deadline_for
from puzzles.rules.languages import Language
from puzzles.services import tallies
from puzzles.services.guests import may_begin, require_admitted
from puzzles.services.records import refresh_record
from words.queries.editions import graph_of

_log = logging.getLogger(__name__)
_SWEEP_AT_ONCE = 500
# Roomy, because a classroom of guests shares one address.
_STEPS = Limit("wordif-steps", 300, 60)


class NotOpen(Refused):
    """There is no puzzle of that date for this visitor."""

    status = 404


class NewDay(Refused):
    """The step was meant for today's puzzle, and would have begun one from the archive."""

    status = 409


@dataclass(frozen=True, slots=True)
class Dictionary:
    """An edition's words, as the rules ask for them."""

    edition_id: int

    def __contains__(self, word: object) -> bool:
        graph = graph_of(self.edition_id)
        return isinstance(word, str) and (graph.alphabet.spell(word) or ()) in graph


def find(
    language: Language, visitor: Visitor, day: date, now: datetime
) -> tuple[Puzzle, Attempt | None]:
    """The puzzle of `day`, with the visitor's attempt as it stands now. Raises `Refused`."""
    _admit(visitor)
    if day > visitor.today(now):
        raise _not_open(language, visitor, day, now)
    if attempt := visitor.attempt_on(language, day):
        overdue = attempt.has_run_out(now)
        return attempt.puzzle, _expire_in_request(attempt, now) if overdue else attempt
    puzzle = playable_on.first(language, day)
    if not puzzle or not may_begin(visitor, day, now):
        raise _not_open(language, visitor, day, now)
    return puzzle, None


def play(
    language: Language,
    visitor: Visitor,
    day: date,
    step: Step,
    *,
    number: int,
    grid: str,
    as_today: bool = False,
) -> Attempt:
    """Take the step after `number` others on `grid`. Raises `Refused`.

    `as_today` says that the screen showed it as today's: only a choice begins archive play.
    """
    _admit(visitor)
    _STEPS.spend(visitor.sender)
    try:
        return _play(language, visitor, day, step, number, grid, as_today)
    except Illegal as illegal:
        raise IllegalStep(illegal) from None


@transaction.atomic
def _play(
    language: Language,
    visitor: Visitor,
    day: date,
    step: Step,
    number: int,
    grid: str,
    as_today: bool,
) -> Attempt:
    if visitor.player:
        check_person(*Player.objects.locked(visitor.player.pk))
    mine = (
        visitor.attempts.of(language)
        .select_for_update(of=["self"])
        .select_related("puzzle")
        .filter(date=day)
    )
    attempt, puzzle = mine.first(), None
    if not attempt:
        # An editor may replace a puzzle until it is begun. The lock also queues a guest's two tabs.
        puzzle = (
            Puzzle.objects.of(language)
            .playable()
            .select_for_update(no_key=True)
            .filter(date=day)
            .first()
        )
        attempt = mine.first()
    now = timezone.now()
    if day > visitor.today(now):
        raise _not_open(language, visitor, day, now)
    if not attempt:
        if as_today and day < visitor.today(now):
            wording = _("A new day has begun, so here is its puzzle. No turn was used.")
            raise NewDay(wording, "new_day")
        if not puzzle or not may_begin(visitor, day, now):
            raise _not_open(language, visitor, day, now)
        attempt = _begin(visitor, puzzle, day, now)
    if attempt.has_run_out(now):
        # A screen that already showed this loss counted it as a step. Any other is stale.
        _append(attempt, Step(Do.EXPIRE), now)
    if (number, grid) != (attempt.step_count, attempt.puzzle.grid):
        raise Stale(_("This page was behind."))
    _append(attempt, step, now)
    return attempt


@transaction.atomic
def expire(attempt: Attempt, now: datetime) -> Attempt:
    """`attempt` read afresh, and lost if its time has run out.

    A guest's move shows only when they come back, and their first page still tells of the old zone.
    So their loss is not stored until they act on it, or until no zone has time left.
    """
    if attempt.player_id:
        Player.objects.lock(attempt.player_id)
    locked = Attempt.objects.select_for_update(of=["self"]).select_related("puzzle")
    attempt = locked.get(pk=attempt.pk)
    if not attempt.has_run_out(now):
        return attempt
    if attempt.player_id or attempt.date < _earliest_open_date(now):
        _append(attempt, Step(Do.EXPIRE), now)
    else:
        attempt.state = take_step(attempt.state, Step(Do.EXPIRE), None)
        attempt.step_count += 1
    return attempt


def expire_overdue(player: Player, now: datetime) -> None:
    for attempt in _past_expiry(player, now):
        _expire_in_request(attempt, now)


@prepared
def _past_expiry(player: Player, now: datetime) -> QuerySet[Attempt]:
    return Attempt.objects.open().filter(player=player, expires_at__lte=now)


def _expire_in_request(attempt: Attempt, now: datetime) -> Attempt:
    # The database may have only just come back, ahead of the heartbeat that notes the outage.
    # While nothing can be written, the attempt stands, and can still be read.
    with suppress(OperationalError):
        outages.note_site_is_up(now)
        return expire(attempt, now)
    return attempt


def sweep_overdue(now: datetime) -> None:
    """Store abandoned attempts as lost. Pages do not wait for this; it keeps their work small."""
    now = outages.known_until(now)
    overdue = Attempt.objects.open().filter(expires_at__lte=now)
    overdue = overdue.exclude(player=None, date__gte=_earliest_open_date(now))
    # Latest first, so that rows which keep failing sink behind the rest.
    for attempt in paced(overdue.order_by("-expires_at")[:_SWEEP_AT_ONCE]):
        try:
            expire(attempt, now)
        except Exception:
            _log.exception("Attempt %s could not be expired", attempt.pk)


def follow_move(player: Player, now: datetime, **signal: object) -> None:
    """Give the player's open attempts the time that their new zone allows. Moving revives none."""
    expire_overdue(player, now)
    put_off_deadlines(Visitor(player).attempts, player.zone)


def put_off_deadlines(attempts: AttemptQuerySet, zone: ZoneInfo) -> None:
    """Keep these open until the next day ends in `zone`, where that is later than before."""
    for pk, day, expires_at in attempts.open().values_list("pk", "date", "expires_at"):
        if expires_at and (later := deadline_for(day, zone)) > expires_at:
            attempts.open().filter(pk=pk, expires_at__lt=later).update(expires_at=later)


@transaction.atomic
def claim(player: Player, guest: Visitor) -> list[Attempt]:
    """Give a guest's attempts to `player`, unless a bot. Returns those that are kept as spares.

    They are at puzzles that the account had already begun, where its own attempt stands.
    """
    if Player.objects.locked(player.pk)[0].declared_bot:
        return []
    claimed = list(guest.attempts.select_for_update().order_by("date"))
    for attempt in claimed:
        attempt.spare = Attempt.objects.filter(player=player, puzzle=attempt.puzzle_id).count()
        attempt.player, attempt.guest = player, ""
        attempt.unranked = bool(attempt.spare) or _has_seen(player, attempt.puzzle)
        if attempt.spare:
            attempt.counts, attempt.expires_at = False, None
        attempt.save()
    theirs = Attempt.objects.filter(pk__in=[attempt.pk for attempt in claimed])
    put_off_deadlines(theirs, guest.zone)
    if player.time_zone:
        put_off_deadlines(theirs, player.zone)
    for language in {attempt.played_in for attempt in claimed}:
        refresh_record(language, player.pk)
        announce(*topics_of_result(language, player.pk))
    tallies.count_in(claimed)
    return [attempt for attempt in claimed if attempt.spare]


def _admit(visitor: Visitor) -> None:
    require_admitted(visitor)
    if not visitor.player:  # nothing else tells of a guest's move to another zone
        put_off_deadlines(visitor.attempts, visitor.zone)


def _not_open(language: Language, visitor: Visitor, day: date, now: datetime) -> NotOpen:
    today = visitor.today(now)
    if day > today:
        wording = _("This puzzle opens at midnight on its date, in your own time zone.")
        return NotOpen(wording, "not_yet_open")
    if not may_begin(visitor, day, now):
        wording = _("That day is over. Past puzzles are open to players who have an account.")
        return NotOpen(wording, "archive_needs_account")
    if Puzzle.objects.of(language).filter(date=day, withdrawn_at__isnull=False).exists():
        return NotOpen(_("This puzzle was withdrawn. Your streak is safe."), "withdrawn")
    if day == today:
        wording = _("Today’s puzzle is not ready yet. Try again in a minute; your streak is safe.")
        return NotOpen(wording, "not_ready")
    return NotOpen(_("There was no puzzle on that day."), "no_puzzle")


def _has_seen(player: Player, puzzle: Puzzle) -> bool:
    return puzzle.sightings.filter(player=player).exists()


def _earliest_open_date(now: datetime) -> date:
    """Yesterday, in the zone that lags the most."""
    return now.astimezone(LAST_ZONE).date() - timedelta(1)


def _begin(visitor: Visitor, puzzle: Puzzle, day: date, now: datetime) -> Attempt:
    """An attempt that is saved only if its first word is accepted."""
    counts = day == visitor.today(now)
    return Attempt(
        puzzle=puzzle,
        language=puzzle.language,
        date=day,
        player=visitor.player,
        guest=visitor.guest,
        played_as_guest=not visitor.player,
        counts=counts,
        unranked=visitor.player is not None and _has_seen(visitor.player, puzzle),
        started_at=now,
        expires_at=deadline_for(day, visitor.zone) if counts else None,
    )


def _append(attempt: Attempt, step: Step, now: datetime) -> None:
    was_playing = attempt.result == Result.PLAYING
    attempt.state = take_step(attempt.state, step, Dictionary(attempt.puzzle.edition_id))
    number, attempt.step_count = attempt.step_count, attempt.step_count + 1
    attempt.save()
    AttemptStep.objects.create(
        attempt=attempt, number=number, do=step.do.value, text=step.text, at=now
    )
    if not attempt.player_id:
        return
    has_ended = was_playing and attempt.result != Result.PLAYING
    if has_ended and attempt.counts:
        refresh_record(attempt.played_in, attempt.player_id)
        tallies.count_in([attempt])
    # A table shows who has begun, and shows words to a viewer who knows the answer.
    if number == 0 or has_ended or attempt.answer_known:
        announce(*topics_of_result(attempt.played_in, attempt.player_id))
