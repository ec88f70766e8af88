"""Small leagues whose seasons start and close just as a fault strikes."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import combinations

from django.utils import timezone

from benchmarks.large_site import originals
from benchmarks.large_site.browser import Browser
from benchmarks.large_site.dealing import new_league
from benchmarks.large_site.ledger import PATIENCE_SECONDS, Ledger
from benchmarks.large_site.tables import Script
from competitions.models import Competition, Division, Place, Season
from competitions.models.notice_kinds import NoticeKind
from competitions.models.season import Stage
from core.queueing import enqueue
from games.models import Game, Seat
from players.models import Notice
from players.services import outages
from tests.processes.site import wait_for

_ENTRANTS = 64
_GAMES_PLAYED, _MOVES_IN_EACH = 6, 3


class StruckSeasons:
    def __init__(self, port: int, ledger: Ledger, leagues: int) -> None:
        self._port, self._ledger = port, ledger
        self._leagues = [_new_league(number) for number in range(leagues)]
        self._caught = 0

    def steps(self) -> Iterator[str]:
        """Yields as soon as the worker is part of the way through a start, or through a close."""
        for league in self._leagues:
            Competition.objects.filter(pk=league.pk).update(starts_at=_now())
            self._catch(league, Stage.RUNNING)
            yield "a season's start"
            season = Season.objects.filter(competition=league)
            wait_for(season.filter(stage=Stage.RUNNING).exists, "a season", PATIENCE_SECONDS)
            self._play_in(league)
            season.update(ends_at=max(_now(), season.get().started_at))
            self._catch(league, Stage.CLOSED)
            yield "a season's close"

    def audit(self) -> dict[str, int]:
        """`verify_games` checks the tables."""
        return {
            "seasons": len(self._leagues),
            "seasons_struck_midway": self._caught,
            "seasons_wrong": sum(map(_wrong, self._leagues)),
        }

    def _catch(self, league: Competition, stage: Stage) -> None:
        enqueue("competitions.tasks.run_leagues")  # or beat would, in five seconds
        divisions = Division.objects.filter(season__competition=league)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while stage not in (stages := set(divisions.values_list("stage", flat=True))):
            if time.monotonic() > deadline:
                raise TimeoutError(f"No division was {stage} in {PATIENCE_SECONDS} seconds.")
            time.sleep(0.02)
        self._caught += len(stages) > 1

    def _play_in(self, league: Competition) -> None:
        """So that the close has scores to count, and games to rate."""
        browser = Browser(self._port)
        games = Game.objects.filter(pairing__division__season__competition=league)
        for game in games.order_by("?").with_seats()[:_GAMES_PLAYED]:
            first, second = (originals.with_token(seat.player) for seat in game.pair)
            plays = originals.top_plays(game.state())[:_MOVES_IN_EACH]
            script = Script(game.pk, (first, second), plays, 0)
            while not script.is_over and self._ledger.make(browser, script.next_move()):
                pass


def _now() -> datetime:
    return outages.known_until(timezone.now())


def _new_league(number: int) -> Competition:
    entrants = originals.new_players(f"league{number}-", _ENTRANTS)
    return new_league(f"League {number}", entrants, last_season=True)


def _wrong(league: Competition) -> int:
    """Whatever is missing or doubled, of the season, its places, its games and its notices."""
    entrants = list(league.entries.values_list("player", flat=True))
    games, divisions = defaultdict(set), defaultdict(list)
    seats = Seat.objects.filter(player__in=entrants)
    for game, player in seats.values_list("game", "player"):
        games[game].add(player)
    places = Place.objects.filter(player__in=entrants)
    for division, player in places.values_list("division", "player"):
        divisions[division].append(player)
    notices = Notice.objects.filter(player__in=entrants, kind__in=NoticeKind.values)

    found = Counter[object](map(frozenset, games.values()))
    found.update(places.values_list("player", flat=True))
    found.update(notices.values_list("player", "kind"))
    found.update(league.seasons.values_list("stage", "announced"))
    due = Counter[object](
        frozenset(two) for players in divisions.values() for two in combinations(players, 2)
    )
    due.update([*entrants, (Stage.CLOSED.value, True)])
    due.update((player, kind) for player in entrants for kind in NoticeKind.values)
    wrong = {
        "missing": (due - found).total(),
        "doubled": (found - due).total(),
        "running": seats.filter(result="").count(),
    }
    if any(wrong.values()):
        print(f"Wrong in {league.name}: {wrong}", flush=True)
    return sum(wrong.values())
