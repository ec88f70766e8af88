"""Clients play over HTTP while the site's processes, Redis and PostgreSQL are killed in turn."""

import argparse
import re
import time
from collections import Counter
from itertools import cycle, islice

from django.db import connection

from benchmarks.large_site.servers import Servers, running_servers
from tests.processes.site import Site, wait_for

_VICTIMS = [
    "web",
    "postgres",
    "notices",
    "web",
    "redis",
    "slow",
    "web",
    "beat",
    "postgres",
    "sweeps",
]
_DOWN_SECONDS = 1
_STARTED_SECONDS = 3  # A younger process is still loading, and would lose nothing.


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench faults", description=__doc__)
    for name, default, meaning in [
        ("moves", 5000, "acknowledged Wordfeud moves"),
        ("faults", 30, "spread evenly among them"),
        ("races", 100, "of a move against the sweep; a twentieth as many between publishers"),
    ]:
        parser.add_argument(
            f"--{name}", type=int, default=default, help=f"{meaning} (default: {default})"
        )
    return parser.parse_args()


def _measure(servers: Servers, options: argparse.Namespace) -> dict[str, float]:
    from benchmarks.large_site import outage, races
    from benchmarks.large_site.crowd import Crowd
    from benchmarks.large_site.ledger import Ledger

    site, ledger = servers.start_site(), Ledger()
    crowd = Crowd(site.port, ledger, options.moves)
    connection.close()
    share = -(-options.moves // (options.faults + 1))
    victims = list(islice(cycle(_VICTIMS), options.faults))
    with crowd.playing():
        for number, victim in enumerate(victims, 1):
            _wait_until_started(site, victim)
            crowd.allowed = number * share + share // 2
            crowd.wait_until(number * share)
            print(f"Fault {number}, after {ledger.moves} moves: {victim}", flush=True)
            _strike(servers, site, victim)
        crowd.allowed = options.moves
        crowd.wait_until(options.moves)
    print(f"Killed: {dict(Counter(victims))}", flush=True)

    figures: dict[str, float] = {
        "faults": len(victims),
        "moves": ledger.moves,
        "wordif_steps": ledger.acknowledged.total() - ledger.moves,
        "sent_twice_at_once": len(crowd.sent_twice),
        "requests_retried": ledger.failures,
    }
    figures |= races.move_against_sweep(site.port, ledger, options.races)
    figures["puzzles_wrong"] = races.two_publishers(max(1, options.races // 20))
    figures |= outage.without_redis(servers, site.port, ledger)
    site.stop()
    return figures | ledger.audit() | {"games_corrupt": _corrupt(site)}


def _wait_until_started(site: Site, role: str) -> None:
    def started() -> bool:
        ages = [time.time() - process.create_time() for process in site.processes(role)]
        return bool(ages) and max(ages) > _STARTED_SECONDS

    if role not in ("postgres", "redis"):
        wait_for(started, f"the {role} process")


def _strike(servers: Servers, site: Site, victim: str) -> None:
    """`wordsite serve` starts its own processes again."""
    if victim == "postgres":
        servers.postgres.crash()
        time.sleep(_DOWN_SECONDS)
        servers.postgres.start()
    elif victim == "redis":
        servers.redis.kill()
        time.sleep(_DOWN_SECONDS)
        servers.redis.start()
    else:
        # Of two web processes, the older holds the clients' connections.
        min(site.processes(victim), key=lambda process: process.create_time()).kill()


def _corrupt(site: Site) -> int:
    """Games and attempts that differ from their replay, and games rated wrongly or not at all."""
    from games.models import Game
    from games.services.ratings import is_rated

    verified = site.run("verify_games", check=False)
    print(verified.stdout, verified.stderr, sep="", end="")
    differing = len(re.findall(r"^(?:Game|Attempt) \d+:", verified.stdout, re.MULTILINE))
    if verified.returncode and not differing:
        raise RuntimeError("verify_games did not run to its end.")
    games = Game.objects.with_seats().prefetch_related("rating_changes")
    return differing + sum(len(game.rating_changes.all()) != 2 * is_rated(game) for game in games)


def main() -> None:
    options = _options()
    with running_servers() as servers:
        figures = _measure(servers, options)
    for name, value in figures.items():
        print(name, value)


if __name__ == "__main__":
    main()
