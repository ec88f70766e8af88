"""Clients play over HTTP while the site's processes, Redis and PostgreSQL are killed in turn.

It fails if anything is lost, doubled, corrupt or left undone.
"""

import argparse
import sys

from benchmarks.large_site.servers import running_servers

_USUAL, _LONG = {"moves": 5000, "faults": 30}, {"moves": 50_000, "faults": 300}
_MUST_BE_NOUGHT = """
    moves_lost moves_doubled games_corrupt replies_wrong turns_never_told events_wrong
    seasons_wrong live_lost_to_outage live_flags_missed races_wrong puzzles_wrong
    moves_failed_without_redis mails_missing mails_doubled bots_waiting notices_waiting
    games_overdue seasons_waiting review_turns_waiting
"""


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench faults", description=__doc__)
    add = parser.add_argument
    add("--long", action="store_true", help="50,000 moves under 300 faults")
    add("--sqlite", action="store_true", help="use SQLite and the embedded broker")
    add("--moves", type=int, help="acknowledged Wordfeud moves (default: 5000)")
    add("--faults", type=int, help="spread evenly among them (default: 30)")
    add(
        "--races",
        type=int,
        default=100,
        help="of a move against the sweep; a twentieth as many between publishers (default: 100)",
    )
    add("--no-outages", action="store_true", help="skip the two minutes that test live clocks")
    options = parser.parse_args()
    for name, value in (_LONG if options.long else _USUAL).items():
        if getattr(options, name) is None:
            setattr(options, name, value)
    if options.moves < 1 or min(options.faults, options.races) < 0:
        parser.error("--moves must be at least 1, and --faults and --races at least 0.")
    return options


def main() -> None:
    options = _options()
    with running_servers(sqlite=options.sqlite) as servers:
        from benchmarks.large_site.ordeal import measure

        figures = measure(servers, options)
    for name, value in figures.items():
        print(name, value)
    if failed := [name for name in _MUST_BE_NOUGHT.split() if figures.get(name)]:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
