"""Live games through outages that are longer than their players have left."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime, timedelta
from functools import partial

from django.db import OperationalError, connection, transaction
from django.utils import timezone

from benchmarks.large_site import originals
from benchmarks.large_site.browser import Browser
from benchmarks.large_site.dealing import new_scripts
from benchmarks.large_site.ledger import Ledger
from benchmarks.large_site.servers import Servers
from benchmarks.large_site.strikes import kill_everything
from benchmarks.large_site.tables import Request, Script
from games.models import Game, Move, Terms
from games.rules.clocks import CLOCKS
from games.services.clock import CLOCK_FIELDS, start_clock
from games.services.starting import start_game
from games.services.sweeping import sweep_stale_turns
from players.models import Player
from players.services.outages import LONGEST_HICCUP
from tests.processes.site import Site
from words.queries.editions import current_edition

_TIME_LEFT = timedelta(seconds=15)
_DOWN = LONGEST_HICCUP + timedelta(seconds=5)
_FLAG_FALLS_WITHIN = timedelta(seconds=90)
_GAMES = 10


def live_game(players: Sequence[Player], seed: bytes, time_left: timedelta) -> Game:
    """A 20 + 0 game whose clocks have just started, with so much time on each."""
    edition = current_edition(originals.DICTIONARY)
    terms = Terms(edition.dictionary, clock=CLOCKS["20+0"])
    game = start_game(players[0], players[1], edition, terms, seed=seed)
    _set_clocks(game, time_left)
    return game


def _set_clocks(game: Game, time_left: timedelta) -> None:
    game.seats.update(bank=time_left)
    game.mover.bank = time_left
    start_clock(game, timezone.now())
    game.save(update_fields=CLOCK_FIELDS)


def through_outages(servers: Servers, site: Site, ledger: Ledger) -> dict[str, int]:
    """Players move once the site is back. In one more game nobody does, and that flag must fall.

    A loss is the site's fault only if the player had its answer within their time, not counting
    the outage. Otherwise this machine was too slow to tell.
    """
    outages: dict[str, Callable[[], AbstractContextManager[None]]] = {
        "web": partial(_frozen_web, site),
        "database": partial(_killed_site if servers.is_sqlite else _no_postgres, servers, site),
    }
    lost = unjudged = missed = 0
    for name, outage in outages.items():
        print(f"Live games, with the {name} down for {_DOWN.seconds} seconds", flush=True)
        abandoned, *scripts = new_scripts(f"live-{name}", _GAMES + 1, live=True)
        ids = [script.game_id for script in (abandoned, *scripts)]
        began = timezone.now()
        with transaction.atomic():
            for game in Game.objects.filter(pk__in=ids).with_seats():
                _set_clocks(game, _TIME_LEFT)
        with outage():
            left = _TIME_LEFT - (timezone.now() - began)
            _sweep_until(timezone.now() + _DOWN)
        flag_at = timezone.now() + left
        with ThreadPoolExecutor(_GAMES) as pool:
            answered = list(pool.map(partial(_move, site, ledger), scripts))
        for script, at in zip(scripts, answered, strict=True):
            if not script.step:
                lost += at < flag_at
                unjudged += at >= flag_at
        lost += _has_flagged([abandoned]) and timezone.now() < flag_at
        _sweep_until(flag_at + _FLAG_FALLS_WITHIN, partial(_has_flagged, [abandoned]))
        missed += not _has_flagged([abandoned])
        print(f"So far {lost} lost, {unjudged} unjudged and {missed} flags missed", flush=True)
    return {"live_unjudged": unjudged, "live_lost_to_outage": lost, "live_flags_missed": missed}


def _move(site: Site, ledger: Ledger, script: Script) -> datetime:
    """When it was answered. The script stays at its first step if it was refused."""
    browser = Browser(site.port)
    if script.game_id % 2:  # The opponent's page, which can let a flag fall, is the first to ask.
        path = f"/wordfeud/{script.game_id}/"
        browser.send(Request("game_page", script.people[1], path, htmx=False))
    if ledger.deliver(browser, script.next_move()).status not in (200, 409):
        script.step = 0
    return timezone.now()


def _has_flagged(scripts: Iterable[Script]) -> bool:
    ids = [script.game_id for script in scripts]
    return Move.objects.filter(game__in=ids, kind=Move.Kind.TIMEOUT).exists()


def _sweep_until(end: datetime, is_done: Callable[[], bool] = lambda: False) -> None:
    """Far more often than beat does, so that a sweep meets every moment of the outage."""
    while timezone.now() < end and not is_done():
        try:
            sweep_stale_turns()
        except OperationalError:
            connection.close()
        time.sleep(0.2)


@contextmanager
def _frozen_web(site: Site) -> Iterator[None]:
    """Not killed, since `wordsite serve` would have them back within seconds."""
    processes = site.processes("web")
    try:
        for process in processes:
            process.suspend()
        yield
    finally:
        for process in processes:
            process.resume()


@contextmanager
def _no_postgres(servers: Servers, site: Site) -> Iterator[None]:
    servers.postgres.crash()
    try:
        yield
    finally:
        servers.postgres.start()
        connection.close()


@contextmanager
def _killed_site(servers: Servers, site: Site) -> Iterator[None]:
    kill_everything(site)
    yield
    servers.serve(site)
