"""Keeps competitions going: from beat, after an organiser's word, and when a table is looked at."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count

from django.db import OperationalError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from competitions.models import Competition, Division, Entry, Pairing, Season
from competitions.models.competition import CompetitionQuerySet
from competitions.models.season import Stage
from competitions.services import entries, seasons, tournaments
from core.batches import paced
from core.queueing import enqueue_soon
from games.models import Game
from games.services.turns import up_to_date
from players.models import Outage, Player
from players.services import outages
from players.services.changes import announce

_log = logging.getLogger(__name__)
# Beat sends the sweep this often. It stops when the next is due, so other sweeps get their turn.
_TURN_SECONDS = 5
_REQUEST_SECONDS = 1
_LEAST_STEPS = 12  # however slow the machine, which is enough for a club's season


def run_leagues() -> None:
    now = timezone.now()
    busy = Season.objects.filter(announced=False).filter(
        ~Q(stage=Stage.RUNNING)
        | Q(ends_at__lte=now)
        | Exists(Outage.objects.filter(ended__gt=OuterRef("credited_to")))
    )
    leagues = Competition.objects.filter(kind=Competition.Kind.LEAGUE)
    _run(_due(leagues, busy), _TURN_SECONDS)


def run_tournaments() -> None:
    playing = Pairing.objects.filter(division__season=OuterRef("pk")).running()
    busy = Season.objects.filter(announced=False).exclude(Exists(playing))
    _run(_due(Competition.objects.exclude(kind=Competition.Kind.LEAGUE), busy), _TURN_SECONDS)


def run_now(competition: Competition) -> None:
    """Do what is due before replying. What a large league has left is for the sweep."""
    outages.note_site_is_up(timezone.now())
    _run([competition], _REQUEST_SECONDS)


def _due(competitions: CompetitionQuerySet, busy: QuerySet[Season]) -> list[Competition]:
    # So many can wait for players, and for so long, that most are left out here.
    third_entry = Entry.objects.filter(competition=OuterRef("pk")).active().values("pk")[2:3]
    starting = competitions.filter(starts_at__lte=timezone.now()).alias(third=Subquery(third_entry))
    return [
        *competitions.filter(pk__in=busy.values("competition")).order_by("pk"),
        *starting.filter(third__isnull=False).order_by("pk"),
    ]


def _run(competitions: Iterable[Competition], seconds: float) -> None:
    """They take a step each in turn, so that a large league keeps no small one waiting."""
    jobs = deque((competition.pk, _steps(competition)) for competition in competitions)
    until = time.monotonic() + seconds
    for taken in paced(count()):
        if not jobs or (taken >= _LEAST_STEPS and time.monotonic() > until):
            return
        pk, steps = jobs.popleft()
        try:
            next(steps)
        except StopIteration:
            continue
        except OperationalError:
            raise
        except Exception:
            _log.exception("Competition %s is left for the next sweep.", pk)
        else:
            jobs.append((pk, steps))


def _steps(competition: Competition) -> Iterator[None]:
    return (seasons.steps if competition.is_league else tournaments.steps)(competition)


def catch_up(competition: Competition, division: Division | None = None) -> None:
    """Make what a page is about to show right, without waiting for a sweep.

    It does no more than one division's work, and refreshes the objects that it is given.
    """
    # While nothing can be written, nobody can move: the table stands, and can still be read.
    with suppress(OperationalError):
        if division is None and not competition.is_league:
            division = Division.objects.filter(season__competition=competition).first()
        if division and division.stage == Stage.RUNNING:
            _catch_up_games(competition, division)
        if not competition.is_league and not competition.ended_at:
            for _step in tournaments.steps(competition):
                pass
            if division:
                division.refresh_from_db()


def _catch_up_games(competition: Competition, division: Division) -> None:
    now, season = timezone.now(), division.season
    entries.drop_departed(competition.entries.filter(player__in=division.places.values("player")))
    if season.ends_at and season.ends_at <= now:
        outages.note_site_is_up(now)
        if season.stage == Stage.CLOSING or seasons.has_ended(season, now):
            seasons.close_division(division)
    up_to_date(list(Game.objects.running().filter(pairing__division=division, deadline__lt=now)))


def after_games_ended(games: Sequence[Game], **kwargs: object) -> None:
    """A shortcut, so that open tables refresh and a round follows at once."""
    divisions = Division.objects.filter(pairings__game__in=[game.pk for game in games])
    kinds = dict(divisions.values_list("pk", "season__competition__kind"))
    announce(*(Division(pk=pk).topic for pk in kinds))
    if set(kinds.values()) - {Competition.Kind.LEAGUE}:
        enqueue_soon("competitions.tasks.run_tournaments")


def after_departure(player: Player, **kwargs: object) -> None:
    """A shortcut too. It waits for the commit, as the sender holds locks that come after ours."""
    theirs = Entry.objects.filter(player=player.pk)
    transaction.on_commit(lambda: entries.drop_departed(theirs), robust=True)
