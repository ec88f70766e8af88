"""A tournament's rounds. Each step is one transaction, under the competition's lock."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import combinations

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from competitions.models import Competition, Division, Pairing, Season
from competitions.models.season import Stage
from competitions.queries.entrants import entrants_wanted, present
from competitions.queries.tables import table_of
from competitions.rules import round_robin, swiss
from competitions.rules.round_robin import Round
from competitions.services import pairings
from competitions.services.drawing import by_rating, new_season
from competitions.services.entries import add_places, drop
from competitions.services.locks import lock_division, locked
from competitions.services.seasons import announce_end
from games.models import Seat
from games.rules.turns import Ending
from players.services.changes import announce, bump

_WAIT_FOR_PLAYERS = timedelta(hours=1)  # after which a live tournament that all have left ends


def steps(tournament: Competition) -> Iterator[None]:
    """Do whatever is due, yielding after each step. With nothing due, it only reads."""
    while True:
        now = timezone.now()
        tournament.refresh_from_db()
        season = tournament.latest_season()
        if season is None:
            due = bool(tournament.starts_at and tournament.starts_at <= now)
            progress = due and not entrants_wanted(tournament) and start(tournament)
        elif season.is_over:
            if not season.announced:
                announce_end(season)
            return
        elif season.next_round_at:
            progress = season.next_round_at <= now and _pair_next(season)
        else:
            _check_out_the_absent(season)
            progress = not _running(season) and end_round(season)
        if not progress:
            return
        yield


@transaction.atomic
def start(tournament: Competition) -> bool:
    """Draw up the table, with the first round due at once."""
    tournament, now = locked(tournament), timezone.now()
    if not tournament.starts_at or tournament.starts_at > now or entrants_wanted(tournament):
        return False
    is_swiss = tournament.kind == Competition.Kind.SWISS
    if not is_swiss:  # Its field is fixed from here on, where a Swiss can pair latecomers.
        absent = tournament.entries.active().exclude(pk__in=present(tournament))
        drop(tournament, list(absent.values_list("player", flat=True)))
    field = by_rating(tournament, tournament.entries.eligible())
    rounds = tournament.rounds if is_swiss else len(_schedule(tournament, field))
    season = new_season(
        tournament, 1, now, stage=Stage.RUNNING, shape=[1], rounds=rounds, next_round_at=now
    )
    add_places(season.divisions.create(tier=1, number=1, stage=Stage.RUNNING), field)
    return True


def _schedule(tournament: Competition, field: list[int]) -> list[Round]:
    if tournament.is_live:
        return round_robin.rounds(field)
    return [Round(round_robin.all_pairs(field))]


@transaction.atomic
def _pair_next(season: Season) -> bool:
    tournament, division = locked(season.competition), season.divisions.get()
    lock_division(division)
    season.refresh_from_db(fields=["round", "next_round_at"])
    if not season.next_round_at or season.next_round_at > timezone.now():
        return False
    paired = _next_round(season, division)
    if paired.pairs:
        season.round, season.next_round_at = season.round + 1, None
        season.save(update_fields=["round", "next_round_at"])
        pairings.start_round(division, season.round, paired)
        announce(tournament.topic)
    elif _worth_waiting(season, division):
        return False
    else:
        finish(season)
    return True


def _next_round(season: Season, division: Division) -> Round:
    tournament, standing = season.competition, table_of(division)
    if tournament.kind == Competition.Kind.ROUND_ROBIN:
        return _schedule(tournament, list(standing.places))[season.round]
    here = set(present(tournament).values_list("player", flat=True))
    met = [pairing.players for pairing in standing.pairings if not pairing.is_bye]
    return swiss.pair_round(
        [row for row in standing.rows if row.player in here], met, standing.byes
    )


def _worth_waiting(season: Season, division: Division) -> bool:
    """Whether someone who has checked out could still make a game by coming back."""
    assert season.next_round_at
    met = set(map(frozenset, division.pairings.values_list("first", "second")))
    entered = season.competition.entries.eligible().values_list("player", flat=True)
    return timezone.now() < season.next_round_at + _WAIT_FOR_PLAYERS and any(
        frozenset(pair) not in met for pair in combinations(entered, 2)
    )


def _running(season: Season) -> bool:
    return Pairing.objects.filter(division__season=season).running().exists()


def _check_out_the_absent(season: Season) -> None:
    """Whoever did not come to their game is not paired again until they say that they are back."""
    if not season.competition.is_live:
        return
    latest = Pairing.objects.filter(division__season=season, round=season.round)
    forfeited = Seat.objects.filter(
        game__pairing__in=latest,
        game__ending=Ending.FORFEIT,
        game__ended_at__gt=OuterRef("checked_in_at"),
        player=OuterRef("player"),
        result=Seat.Result.LOST,
    )
    entries = season.competition.entries.filter(Exists(forfeited))
    if absent := list(entries.values_list("player", flat=True)):
        with transaction.atomic():
            locked(season.competition)
            entries.update(checked_in_at=None)
            bump(*absent)
            announce(season.competition.topic)


def end_round(season: Season) -> bool:
    """Begin the break, or end the tournament after its last round, if no game is running."""
    with transaction.atomic():
        tournament = locked(season.competition)
        season.refresh_from_db(fields=["stage", "round", "next_round_at"])
        if season.is_over or season.next_round_at or _running(season):
            return False
        _check_out_the_absent(season)
        if season.round >= season.rounds:
            finish(season)
        else:
            season.next_round_at = timezone.now() + timedelta(minutes=tournament.break_minutes)
            season.save(update_fields=["next_round_at"])
            announce(tournament.topic, season.divisions.get().topic)
    return True


def finish(season: Season) -> None:
    """End the tournament, with any game as it stands. The caller has locked the competition."""
    division, now = season.divisions.get(), timezone.now()
    lock_division(division)
    pairings.close_division(division, now)
    season.stage, season.ends_at, season.next_round_at = Stage.CLOSED, now, None
    season.save(update_fields=["stage", "ends_at", "next_round_at"])
    Competition.objects.filter(pk=season.competition_id).update(ended_at=now)
    announce(season.competition.topic)
