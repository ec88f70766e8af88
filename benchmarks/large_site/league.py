"""The seasons benchmark. The site's own beat and worker do the work, and this looks on."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import combinations
from random import Random
from statistics import median
from threading import Event

from django.db import connection
from django.db.models import F
from django.db.models.functions import Mod
from django.utils import timezone

from benchmarks.large_site import originals
from benchmarks.large_site.browser import Browser
from benchmarks.large_site.dealing import new_league, new_scripts
from benchmarks.large_site.servers import Servers, run_sql, use_database
from benchmarks.large_site.tables import Request, Script
from competitions.models import Competition, Division, Place, Season
from competitions.models.season import Stage
from competitions.queries import tables
from competitions.services import seasons
from games.models import Game, RatingChange, Seat
from players.models import Notice, Player
from tests.processes.site import Site, wait_for

_MOVERS = 2
_BETWEEN_MOVES = 0.25
_MOST_SECONDS = 400
_PAGE_VIEWS = 100


def measure(servers: Servers, players: int) -> dict[str, float]:
    connection.close()
    run_sql("CREATE DATABASE tenth TEMPLATE postgres")
    league = _entered(players)
    scripts = new_scripts("mover", 40 + players // 50)
    site, moves = servers.start_site(), list[float]()
    figures: dict[str, float] = {"players": players}

    with _moving(site, scripts, moves):
        figures["start_s"] = _timed(
            site,
            lambda: Competition.objects.update(starts_at=timezone.now()),
            Stage.RUNNING,
            lambda: Season.objects.filter(stage=Stage.RUNNING).exists(),
        )
    _give_scores()
    pages = [(site, _division_pages())]
    use_database("tenth")
    for _step in seasons.steps(_entered(players // 10, starts_at=timezone.now())):
        pass
    _give_scores()
    pages.append((tenth := servers.start_site("tenth"), _division_pages()))
    use_database("postgres")
    large, small = _page_ms(pages)
    tenth.stop()

    with _moving(site, scripts, moves):
        figures["close_s"] = _timed(
            site,
            lambda: Season.objects.update(ends_at=timezone.now()),
            Stage.CLOSED,
            lambda: Season.objects.filter(announced=True).exists(),
        )
    site.stop()
    return figures | {
        "games": Game.objects.exclude(pairing=None).count(),
        "moves": len(moves),
        "slowest_move_s": max(moves),
        "games_wrong": _wrong(league),
        "table_ms": large,
        "table_growth": large / small,
    }


def _entered(players: int, **fields: object) -> Competition:
    league = new_league("Large", originals.new_players("entrant", players), **fields)
    run_sql("ANALYZE")
    return league


def _timed(site: Site, begin: Callable[[], int], stage: Stage, done: Callable[[], bool]) -> float:
    """The worker is killed once a quarter of the divisions have reached `stage`."""

    def share() -> float:
        return Division.objects.filter(stage=stage).count() / max(1, Division.objects.count())

    began = time.perf_counter()
    begin()
    wait_for(lambda: share() >= 0.25, "a quarter of the divisions", _MOST_SECONDS)
    for worker in site.processes("sweeps"):
        worker.kill()
    print(f"Killed the worker with {share():.0%} of the divisions {stage}.", flush=True)
    wait_for(done, f"the season to be {stage}", _MOST_SECONDS)
    return time.perf_counter() - began


@contextmanager
def _moving(site: Site, scripts: list[Script], seconds: list[float]) -> Iterator[None]:
    stopping = Event()

    def play() -> None:
        browser, script = Browser(site.port), scripts.pop()
        while not stopping.wait(_BETWEEN_MOVES):
            script = scripts.pop() if script.is_over else script
            began = time.perf_counter()
            reply = browser.send(script.next_move())
            seconds.append(time.perf_counter() - began)
            if reply.status != 200:
                raise RuntimeError(f"A move got {reply}.")

    with ThreadPoolExecutor(_MOVERS) as pool:
        movers = [pool.submit(play) for _ in range(_MOVERS)]
        try:
            yield
        finally:
            stopping.set()
    for mover in movers:
        mover.result()


def _give_scores() -> None:
    """Make every game look half played, so that each must be rated and counted at the close."""
    games = Game.objects.exclude(pairing=None)
    games.update(step=2)
    Seat.objects.filter(game__in=games).update(score=Mod(F("pk") * F("pk"), 97))
    run_sql("VACUUM ANALYZE")


def _division_pages() -> list[Request]:
    """Ten players' own divisions, of eight each."""

    places = Place.objects.filter(seed__lte=10).select_related("player", "division")
    return [
        Request(
            "table", originals.signed_in(one.player), one.division.get_absolute_url(), htmx=False
        )
        for one in places.order_by("seed")
    ]


def _page_ms(sites: Sequence[tuple[Site, Sequence[Request]]]) -> list[float]:
    """Each site's median. They are asked in turn, so that both meet the same noise."""
    browsers, random = [Browser(site.port) for site, _ in sites], Random(1)
    times: list[list[float]] = [[] for _ in sites]
    for view in range(-20, _PAGE_VIEWS):
        for n in random.sample(range(len(sites)), len(sites)):
            requests, began = sites[n][1], time.perf_counter()
            if (reply := browsers[n].send(requests[view % len(requests)])).status != 200:
                raise RuntimeError(f"A division's page got {reply}.")
            if view >= 0:
                times[n].append(1000 * (time.perf_counter() - began))
    return list(map(median, times))


def _wrong(league: Competition) -> int:
    """Games missing or doubled, and whatever was miscounted, worked out from the seats alone."""
    entrants = Player.objects.filter(entries__competition=league)
    games = defaultdict(list)
    for game, *seat in Seat.objects.filter(player__in=entrants).values_list(
        "game", "player", "score"
    ):
        games[game].append(seat)
    found: Counter[frozenset[int]] = Counter()
    points, spread = Counter[int](), Counter[int]()
    for seats in games.values():
        found[frozenset(player for player, _ in seats)] += 1
        for (player, own), (_, other) in (seats, seats[::-1]):
            points[player] += (own >= other) + (own > other)
            spread[player] += own - other

    divisions, miscounted = defaultdict(list), entrants.count() - Place.objects.count()
    for place in Place.objects.all():
        divisions[place.division_id].append(player := place.player_id)
        miscounted += (place.points, place.spread) != (points[player], spread[player])
    due = Counter(frozenset(two) for one in divisions.values() for two in combinations(one, 2))
    ratings = RatingChange.objects.filter(player__in=entrants).count()
    notices = Notice.objects.filter(player__in=entrants).count()
    wrong = {
        "missing": (due - found).total(),
        "doubled": (found - due).total(),
        "running": Game.objects.running().exclude(pairing=None).count(),
        "miscounted": abs(miscounted) + len(list(tables.faults())),
        "ratings": abs(ratings - 2 * len(games)),
        "notices": abs(notices - 2 * entrants.count()),
    }
    print(f"Wrong: {wrong}", flush=True)
    return sum(wrong.values())
