"""What the game page weighs on the wire, from a real `wordsite serve`, over one whole game.

Bodies are counted as gzip sends them. With --against, the processor time of six pages instead.
"""

import argparse
import re
import tempfile
from pathlib import Path
from urllib.parse import urljoin

import httpx

from benchmarks.page_cost import compare_with
from tests.processes.site import scratch_site

# Starts a game, and works out each turn's best play without making it.
_SET_UP = """
import json
from django.test import Client
from games.engine.moves import best_plays
from games.engine.position import Position
from games.rules.turns import Play, take_turn
from games.services.starting import start_game
from players.models import Player
from words.queries.editions import current_edition, graph_of

players = [Player.objects.create_user(name, time_zone="UTC") for name in ("alice", "bob")]
game = start_game(*players, current_edition("en-us"), seed=(3).to_bytes(32))
state, plays, sessions = game.state(), [], []
while not state.outcome:
    [best] = best_plays(Position.to_move(state), graph_of(game.edition_id), limit=1)
    plays.append(" ".join(f"{square.name}={tile}" for square, tile in best.placements))
    state = take_turn(state, state.to_move, Play(best.placements), None).state
for player in players:
    client = Client()
    client.force_login(player)
    sessions.append(client.cookies["sessionid"].value)
print(json.dumps({"path": game.get_absolute_url(), "plays": plays, "sessions": sessions}))
"""

# By content type, how a file names others that the browser then fetches.
_REFERENCES = {
    "text/html": r'<(?:link|script|img)\b[^>]*\b(?:href|src)="([^"]+)"',
    "text/css": r"""url\(["']?(?!data:)([^"')]+)""",
    "text/javascript": r'\b(?:from|import|register)[ (]*"([./][^"]+)"',
}


def _first_load(browser: httpx.Client, path: str) -> dict[str, int]:
    """The bytes of the page and of everything that it brings in, by path."""
    sizes: dict[str, int] = {}
    waiting = [path]
    while waiting:
        if (path := waiting.pop()) not in sizes:
            response = browser.get(path).raise_for_status()
            sizes[path] = response.num_bytes_downloaded
            if pattern := _REFERENCES.get(response.headers["Content-Type"].split(";")[0]):
                waiting += (urljoin(path, found) for found in re.findall(pattern, response.text))
    return sizes


def _play(browser: httpx.Client, path: str, step: int, tiles: str) -> int:
    data = {"step": step, "tiles": tiles, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    response = browser.post(f"{path}play/", data=data, headers={"HX-Request": "true"})
    if response.raise_for_status().headers.get("Game-Step") != str(step + 1):
        raise RuntimeError(f"Move {step} was not made")
    return response.num_bytes_downloaded


def _browser(url: str, session: str) -> httpx.Client:
    headers, cookies = {"Accept-Encoding": "gzip"}, {"sessionid": session}
    return httpx.Client(base_url=url, headers=headers, cookies=cookies, timeout=60, trust_env=False)


def _weigh() -> None:
    with tempfile.TemporaryDirectory() as folder, scratch_site(Path(folder)) as site:
        site.start()
        game = site.python(_SET_UP)
        path, (first, second) = game["path"], game["sessions"]
        with _browser(site.url, first) as alice, _browser(site.url, second) as bob:
            loads, moves = [], []
            for step, tiles in enumerate(game["plays"]):
                browser = bob if step % 2 else alice
                # Each player's empty board, and the fullest one.
                if step in (0, 1, len(game["plays"]) - 1):
                    loads.append(_first_load(browser, path))
                moves.append(_play(browser, path, step, tiles))
            loads.append(_first_load(alice, path))
    heaviest = max(loads, key=lambda sizes: sum(sizes.values()))
    for name, size in sorted(heaviest.items(), key=lambda item: -item[1]):
        print(f"{size:>8}  {name}")
    print(f"The heaviest load has {len(heaviest)} files; the game had {len(moves)} moves.")
    print(f"first_load_kb {sum(heaviest.values()) / 1000:.1f}")
    print(f"move_kb {max(moves) / 1000:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench pages", description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", help="the commit to compare the cost with")
    if commit := parser.parse_args().against:
        compare_with(commit)
    else:
        _weigh()


if __name__ == "__main__":
    main()
