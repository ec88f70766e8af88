"""The memory of a new default site: idle, after a board search, and with a bot at play too."""

import tempfile
import time
from pathlib import Path

import httpx
import psutil

from tests.processes.site import Site, wait_for

_SETTLING_SECONDS = 60  # A new site first makes its puzzles and positions.
_PAGES = ["/", "/wordif/", "/training/", "/finder/", "/accounts/login/", "/api/v1/openapi.json"]
_BOARD = "/".join(["." * 15] * 7 + [".....QUIZ......"] + ["." * 15] * 7)
EXPERT_TO_MOVE = """
from games.engine.levels import Level
from games.services.bots import bot_player
from games.services.starting import start_game
from players.models import Player
from words.queries.editions import current_edition
start_game(bot_player(Level.EXPERT), Player.objects.create_user("alice"), current_edition("en-us"))
"""
MOVES_MADE = "from games.models import Move; print(Move.objects.count())"


def _report(figure: str, site: Site) -> None:
    """Prints the sum of the processes' PSS, in which a shared page counts once."""
    assert site.process
    processes = {"supervisor": psutil.Process(site.process.pid)} | site.children()
    sizes = {role: one.memory_full_info().pss / 1e6 for role, one in processes.items()}
    parts = ", ".join(f"{role} {size:.0f}" for role, size in sizes.items())
    print(f"{figure} {sum(sizes.values()):.0f} ({parts})", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        try:
            began = time.monotonic()
            site.start()
            wait_for(lambda: site.health()["last_sweep"], "the first sweep")
            print(f"first_sweep_s {time.monotonic() - began:.1f}")
            with httpx.Client(base_url=site.url, timeout=120, trust_env=False) as browser:
                for path in _PAGES:
                    browser.get(path, follow_redirects=True).raise_for_status()
                time.sleep(_SETTLING_SECONDS)
                _report("idle_mb", site)
                search = {"letters": "RETAIN?", "board": _BOARD}
                browser.get("/finder/board/", params=search).raise_for_status()
                _report("searched_mb", site)
            site.python(EXPERT_TO_MOVE)
            wait_for(lambda: site.python(MOVES_MADE), "the bot's move")
            _report("playing_mb", site)
        finally:
            site.stop()


if __name__ == "__main__":
    main()
