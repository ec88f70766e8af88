"""A league's seasons: the draw, the start, the close and promotion.

Each step is one short transaction that finds its work in the database and marks it done. So any
number of workers can take steps at once, and one that is killed loses at most the step in hand.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from django.db import OperationalError, transaction
from django.utils import timezone

from competitions.models import Competition, Division, Entry, Place, Season
from competitions.models.notice_kinds import NoticeKind
from competitions.models.season import Stage
from competitions.queries.entrants import entrants_wanted
from competitions.queries.tables import finishes_of
from competitions.rules import divisions, promotion, round_robin
from competitions.rules.round_robin import Round
from competitions.services import pairings
from competitions.services.drawing import by_rating, new_season
from competitions.services.entries import drop_departed
from competitions.services.locks import lock_division, locked
from core.batches import batches
from players.models import Block, Outage
from players.models.outage import with_down_time
from players.services import outages
from players.services.changes import announce, bump
from players.writing import insert_all

_log = logging.getLogger(__name__)
_AT_ONCE = 500


def steps(league: Competition) -> Iterator[None]:
    """Do whatever is due, yielding after each step so that the caller may rest or stop."""
    now = outages.known_until(timezone.now())
    if season := league.latest_season():
        yield from _season_steps(season, now)
    league.refresh_from_db(fields=["starts_at"])
    due = league.starts_at and league.starts_at <= now and not entrants_wanted(league)
    if due and (season := draw(league)):
        yield
        yield from _season_steps(season, now)


def _season_steps(season: Season, now: datetime) -> Iterator[None]:
    if season.stage == Stage.STARTING:
        yield from _each_division(season, Stage.STARTING, _start_division)
        if not season.divisions.filter(stage=Stage.STARTING).exists():
            _move_on(season, Stage.STARTING, Stage.RUNNING)
    if season.stage == Stage.RUNNING and has_ended(season, now):
        _move_on(season, Stage.RUNNING, Stage.CLOSING)
    if season.stage == Stage.CLOSING:
        drop_departed(season.competition.entries.all())
        yield from _each_division(season, Stage.RUNNING, close_division)
        _finish(season)
        yield
    if season.stage == Stage.CLOSED and not season.announced:
        announce_end(season)
        yield


def has_ended(season: Season, now: datetime) -> bool:
    """Whether its time is up, after putting its end off by any new outage."""
    assert season.ends_at
    if down := Outage.objects.since(season.credited_to):
        unchanged = Season.objects.filter(
            pk=season.pk, credited_to=season.credited_to, ends_at=season.ends_at
        )
        later = with_down_time(season.ends_at, season.credited_to, down)
        unchanged.update(ends_at=later, credited_to=down[-1].ended)
        season.refresh_from_db(fields=["ends_at", "credited_to"])
    return season.ends_at <= now


@transaction.atomic
def draw(league: Competition) -> Season | None:
    """The season that is due, with its divisions drawn. None if it has to wait."""
    league, now = locked(league), timezone.now()
    latest = league.latest_season()
    if not league.starts_at or league.starts_at > now or entrants_wanted(league):
        return None
    if latest and not latest.announced:
        return None
    number = latest.number + 1 if latest else 1
    entries = league.entries.eligible().exclude(rests_in=number)
    rested = dict(entries.values_list("player", "rests_in"))
    earned = promotion.earned_tiers(
        (finish, move)
        for season in league.seasons.filter(number__gte=number - 2)
        for finish, move in finishes_of(season)
        if finish.player in rested
        and season.number == number - 1 - (rested[finish.player] == number - 1)
    )
    newcomers = [one for one in by_rating(league, entries) if one in rested and one not in earned]
    seeds = {player: seed for seed, player in enumerate([*earned, *newcomers], 1)}
    blocks = Block.objects.filter(player__in=entries.values("player")).order_by("pk")
    tiers = divisions.draw(list(seeds), earned, blocks.values_list("player", "blocked"))
    if not tiers:
        return None
    ends_at = now + timedelta(days=league.season_days)
    season = new_season(league, number, now, shape=list(map(len, tiers)), ends_at=ends_at)
    insert_all(
        [
            Division(season=season, tier=tier, number=n, drawn=[[one, seeds[one]] for one in drawn])
            for tier, in_tier in enumerate(tiers, 1)
            for n, drawn in enumerate(in_tier, 1)
        ]
    )
    return season


def _each_division(
    season: Season, stage: Stage, step: Callable[[Division], None]
) -> Iterator[None]:
    """A division that fails is left for the next run, and holds up no other."""
    for division in season.divisions.filter(stage=stage).defer("drawn").order_by("pk"):
        try:
            step(division)
        except (OperationalError, Division.DoesNotExist):
            raise
        except Exception:
            _log.exception("Division %s is left %s.", division.pk, stage)
        yield


@transaction.atomic
def _start_division(division: Division) -> None:
    lock_division(division)
    if division.stage != Stage.STARTING:
        return
    seeds = dict(division.drawn)
    insert_all([Place(division=division, player_id=one, seed=seeds[one]) for one in seeds])
    pairings.start_round(division, 1, Round(round_robin.all_pairs(list(seeds))))
    division.stage, division.drawn = Stage.RUNNING, []
    division.save(update_fields=["stage", "drawn"])


@transaction.atomic
def close_division(division: Division) -> None:
    lock_division(division)
    if division.stage == Stage.RUNNING:
        assert division.season.ends_at
        pairings.close_division(division, division.season.ends_at)


@transaction.atomic
def _move_on(season: Season, stage: Stage, to: Stage) -> None:
    if Season.objects.filter(pk=season.pk, stage=stage).update(stage=to):
        announce(season.competition.topic)
    season.refresh_from_db(fields=["stage", "ends_at"])


@transaction.atomic
def _finish(season: Season) -> None:
    league = locked(season.competition)
    season.refresh_from_db(fields=["stage", "ends_at"])
    if season.stage != Stage.CLOSING or season.divisions.exclude(stage=Stage.CLOSED).exists():
        return
    assert season.ends_at
    store_moves(season)
    lapsing = Place.objects.filter(division__season=season, must_enter_again=True)
    lapse(season, list(lapsing.values_list("player", flat=True)))
    if league.last_season:
        league.ended_at = season.ends_at
    else:
        league.starts_at = season.ends_at + timedelta(days=league.rest_days)
    league.save(update_fields=["starts_at", "ended_at"])
    _move_on(season, Stage.CLOSING, Stage.CLOSED)


def store_moves(season: Season) -> None:
    moves = promotion.moves(finish for finish, _ in finishes_of(season))
    places = Place.objects.filter(division__season=season).values_list("pk", "player", "move")
    changed = defaultdict(list)
    for pk, player, stored in places:
        if (move := moves.get(player, promotion.STAY)) != stored:
            changed[move].append(pk)
    for move, ids in changed.items():
        for some in batches(ids, _AT_ONCE):
            Place.objects.filter(pk__in=some).update(move=move)


def lapse(season: Season, player_ids: list[int]) -> None:
    """End those players' entries, unless they have already entered again."""
    entries = season.competition.entries.active().filter(entered_at__lte=season.started_at)
    for some in batches(player_ids, _AT_ONCE):
        entries.filter(player__in=some).update(status=Entry.Status.LAPSED)


def announce_end(season: Season) -> None:
    places = Place.objects.filter(division__season=season, withdrawn=False).order_by("division")
    for some in batches(list(places.values_list("player", "division")), _AT_ONCE):
        with transaction.atomic():
            pairings.tell(NoticeKind.SEASON_END, some)
            bump(*(player for player, _ in some))
            announce(*(Division(pk=division).topic for _, division in some))
    Season.objects.filter(pk=season.pk).update(announced=True)
