"""The fault benchmark, stage by stage."""

import re
import time
from argparse import Namespace
from collections import Counter
from random import Random

from django.db.models import Count, F

from benchmarks.large_site import leftovers, live_games, outage, races, strikes
from benchmarks.large_site.crowd import Crowd
from benchmarks.large_site.ledger import Ledger
from benchmarks.large_site.servers import Servers
from benchmarks.large_site.struck_seasons import StruckSeasons
from games.models import Game, Move, Rating, RatingChange
from games.services.ratings import is_rated
from tests.processes.site import Site

_MOST_LEAGUES = 12
_BEGAN = time.monotonic()


def measure(servers: Servers, options: Namespace) -> dict[str, float]:
    site, ledger = servers.start_site(), Ledger()
    victims = strikes.victims(options.faults, sqlite=options.sqlite)
    harmful = [n for n, victim in enumerate(victims, 1) if victim in strikes.HARMFUL_TO_SEASONS]
    leagues = min(1 + len(harmful) // 4, _MOST_LEAGUES)
    _say("Dealing the games")
    crowd = Crowd(site.port, ledger, options.moves)
    seasons = StruckSeasons(site.port, ledger, leagues)
    season_steps = seasons.steps()
    at_seasons = Random(1).sample(harmful, min(2 * leagues, len(harmful)))

    began, share = time.monotonic(), options.moves / (len(victims) + 1)
    with crowd.playing():
        for number, victim in enumerate(victims, 1):
            crowd.allowed = int((number + 0.9) * share) + 1
            crowd.wait_until(int(number * share))
            during = next(season_steps, "") if number in at_seasons else ""
            strikes.strike(servers, site, victim)
            during = during and f", during {during}"
            _say(f"Fault {number} of {len(victims)}, after {ledger.moves} moves: {victim}{during}")
        crowd.allowed = options.moves
        for _step in season_steps:
            pass
        crowd.wait_until(options.moves)
        rate = ledger.moves / (time.monotonic() - began)
    _say(f"Struck: {dict(Counter(victims))}")

    figures: dict[str, float] = {
        "faults": len(victims),
        "moves": ledger.moves,
        "moves_per_s": round(rate, 1),
        "api_moves": ledger.api_moves,
        "live_moves": Move.objects.filter(game__in=_live_games()).count(),
        "wordif_steps": ledger.acknowledged.total() - ledger.moves,
        "sent_twice_at_once": len(crowd.sent_twice),
        "requests_retried": ledger.failures,
        **crowd.followers.audit(),
    }
    _say(f"So far: {figures | ledger.audit()}")
    # Before the outages, after which the workers look for all that they may have missed.
    left = Counter(leftovers.settle())
    _say(f"Left undone: {dict(left)}")
    if not options.no_outages:
        figures |= live_games.through_outages(servers, site, ledger)
    _say("Races")
    figures |= races.move_against_sweep(site.port, ledger, options.races)
    figures["puzzles_wrong"] = races.two_publishers(-(-options.races // 20))
    if not options.sqlite:
        _say("Without Redis")
        figures |= outage.without_redis(servers, site.port, ledger, 90 if options.long else 10)
    left.update(leftovers.settle())
    site.stop()
    _say("Checking the database")
    figures["tracebacks_logged"] = _tracebacks(servers.earlier_output + site.output)
    return (
        figures | dict(left) | seasons.audit() | ledger.audit() | {"games_corrupt": _corrupt(site)}
    )


def _tracebacks(log: str) -> int:
    """Prints one of each sort. A task that crashes loses nothing, so they do not fail the run."""
    records = re.split(r"^(?=\d{4}-\d\d-\d\d )", log, flags=re.MULTILINE)
    crashes = [record for record in records if "Traceback" in record]
    for crash in {tuple(re.findall(r"File .*", one)): one for one in crashes}.values():
        print(crash[:300], crash[300:][-1500:], sep="\n...\n")
    return len(crashes)


def _live_games() -> list[int]:
    return [game.pk for game in Game.objects.iterator() if game.clock.is_live]


def _corrupt(site: Site) -> int:
    """Games, tables and attempts that differ from their replay, and ratings that are wrong."""
    verified = site.run("verify_games", check=False)
    print(verified.stdout, verified.stderr, sep="", end="")
    if "Checked " not in verified.stdout + verified.stderr:
        raise RuntimeError("verify_games did not run to its end.")
    wrong = len(verified.stdout.splitlines()) if verified.returncode else 0
    changes = Counter(RatingChange.objects.values_list("game", flat=True))
    wrong += sum(changes[game.pk] != 2 * is_rated(game) for game in Game.objects.iterator())
    key = "player", "language", "pool"
    changed = set(RatingChange.objects.order_by().values_list(*key).annotate(Count("pk")))
    counted = set(Rating.objects.values_list(*key, F("wins") + F("losses") + F("draws")))
    return wrong + len(changed ^ counted)


def _say(text: str) -> None:
    print(f"{time.monotonic() - _BEGAN:5.0f} s  {text}", flush=True)
