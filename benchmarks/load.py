"""Players and programs make real moves in games of every sort, on a site with a large database."""

import argparse
import os
import time

import psutil
from django.apps import apps

from benchmarks.large_site.servers import Servers, run_sql, running_servers, use_database
from benchmarks.large_site.timing import Timings, one_at_a_time, under_load
from tests.processes.site import Site

_QUIET_TABLES = 10


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench load", description=__doc__)
    for name, default, meaning in [
        ("players", 100_000, "in the database"),
        ("moves", 1_000_000, "in the database"),
        ("users", 40, "for Locust; each is two players"),
        ("seconds", 60, "of Locust"),
        ("rounds", 150, "of every kind of request, one at a time"),
    ]:
        parser.add_argument(
            f"--{name}", type=int, default=default, help=f"{meaning} (default: {default})"
        )
    return parser.parse_args()


def _measure(servers: Servers, options: argparse.Namespace) -> dict[str, float]:
    from benchmarks.large_site.population import fill, play_originals

    made = play_originals(_QUIET_TABLES + options.users)
    for name, share in (("tenth", 10), ("whole", 1)):
        use_database("template1")
        run_sql(f"CREATE DATABASE {name} TEMPLATE postgres")
        use_database(name)
        fill(made, options.players // share, options.moves // share)
        _describe(name)

    site, tenth = servers.start_site("whole"), servers.start_site("tenth")
    _wait_until_idle(site, tenth)
    alone, small = one_at_a_time([site, tenth], made.tables[:_QUIET_TABLES], options.rounds)
    tenth.stop()
    print(f"One at a time, {alone.sent} requests went to each site.", flush=True)
    before = _cpu_seconds(servers, site)
    loaded = under_load(site, made.tables[_QUIET_TABLES:], options.seconds)
    cpu = {part: used - before[part] for part, used in _cpu_seconds(servers, site).items()}
    site.stop()
    growth = {kind: alone.percentile(kind) / small.percentile(kind) for kind in alone.ms}
    _print_table(loaded, alone, growth, options.seconds)
    swept = options.moves // 100
    sweep = site.python(f"from benchmarks.large_site import sweep; print(sweep.seconds({swept}))")

    requests = sum(map(len, loaded.ms.values()))
    logged = [
        line for one in (site, tenth) for line in one.output.splitlines() if " ERROR " in line
    ]
    for line in logged[:10]:
        print(line)
    return {
        "load_average": os.getloadavg()[1],
        "requests_per_s": requests / options.seconds,
        **{f"{part}_cpu_ms_per_request": 1000 * used / loaded.sent for part, used in cpu.items()},
        "move_cost_alone": alone.move_cost,
        "move_cost_under_load": loaded.move_cost,
        "errors": loaded.errors + alone.errors + small.errors + len(logged),
        "move_cost": max(alone.move_cost, loaded.move_cost),
        "growth": max(growth.values()),
        "sweep_10k_s" if swept == 10_000 else f"sweep_{swept}_s": sweep,
    }


def _describe(database: str) -> None:
    names = ["players.Player", "games.Game", "games.Move", "puzzles.Attempt", "players.Notice"]
    counts = (f"{apps.get_model(name).objects.count():,} {name.split('.')[1]}" for name in names)
    print(f"Rows in the {database}: {', '.join(counts)}", flush=True)


def _tree_seconds(process: psutil.Process) -> float:
    """CPU time of a process and its children, ended ones included."""
    return sum(sum(one.cpu_times()[:4]) for one in [process, *process.children()])


def _cpu_seconds(servers: Servers, site: Site) -> dict[str, float]:
    web = sum(map(_tree_seconds, site.processes("web")))
    return {
        "web": web,
        "workers": sum(map(_tree_seconds, site.processes())) - web,
        "postgres": _tree_seconds(servers.postgres.process()),
        "redis": _tree_seconds(psutil.Process(servers.redis.process.pid)),
    }


def _wait_until_idle(*sites: Site) -> None:
    """Workers go on loading, and run every sweep once, after the site has begun to answer."""
    used = 0.0
    for _ in range(30):
        before, used = used, sum(_tree_seconds(one) for site in sites for one in site.processes())
        if used - before < 0.2:
            return
        time.sleep(1)


def _print_table(loaded: Timings, alone: Timings, growth: dict[str, float], seconds: int) -> None:
    headings = ["a second", "p50 ms", "p95 ms", "p99 ms", "alone ms", "growth"]
    print(f"{'':<20}", *(f"{heading:>9}" for heading in headings))
    for kind in sorted(alone.ms):
        rate = len(loaded.ms.get(kind, [])) / seconds
        row = [rate, *(loaded.percentile(kind, percent) for percent in (50, 95, 99))]
        row.append(alone.percentile(kind))
        print(f"{kind:<20}", *(f"{value:>9.1f}" for value in row), f"{growth[kind]:>9.2f}")
    print(flush=True)


def main() -> None:
    options = _options()
    with running_servers() as servers:
        figures = _measure(servers, options)
    for name, value in figures.items():
        print(name, round(value, 2))


if __name__ == "__main__":
    main()
