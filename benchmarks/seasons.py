"""Starts and closes a large season on PostgreSQL, with its worker killed, while others move."""

import argparse

from benchmarks.large_site.servers import running_servers


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench seasons", description=__doc__)
    parser.add_argument("--players", type=int, default=10_000, help="entrants (default: 10000)")
    players = parser.parse_args().players
    if players < 400:
        parser.error("--players must be at least 400, or the worker is done before it is killed.")
    with running_servers() as servers:
        from benchmarks.large_site.league import measure

        figures = measure(servers, players)
    for name, value in figures.items():
        print(name, round(value, 2))


if __name__ == "__main__":
    main()
