"""Accepts every invitation, and plays with the site's engine: BOT_TOKEN=... python bot.py URL"""

import json
import os
import sys
import time
from collections import defaultdict
from typing import Any, cast

import requests

from games.engine.options import Options
from games.engine.position import Position
from games.rules.board import SQUARES
from games.rules.layouts import STANDARD, Layout
from games.rules.tiles import TILE_SETS, Tile
from games.rules.turns import Play
from words.shipped import shipped_graph, shipped_lists

SITE = sys.argv[1].rstrip("/") if sys.argv[1:] else "http://127.0.0.1:8000"
HEADERS = {"Authorization": f"Bearer {os.environ.get('BOT_TOKEN', '')}"}
refused: defaultdict[int, set[str]] = defaultdict(set)  # the words that each edition lacks


def call(method: str, path: str, **options: Any) -> requests.Response:
    """Waits out a rate limit, and raises if the site is down. A refusal is the caller's to read."""
    url = f"{SITE}/api/v1/{path.removeprefix('/api/v1/')}"
    reply = requests.request(method, url, headers=HEADERS, timeout=45, **options)
    if reply.status_code == 429:
        time.sleep(int(reply.headers.get("Retry-After", 60)))
        return call(method, path, **options)
    if reply.status_code in (401, 403):
        sys.exit(reply.json()["message"])
    if reply.status_code >= 500:
        reply.raise_for_status()
    return reply


def take_turn(game: dict[str, Any]) -> None:
    code, language = game["terms"]["dictionary"], game["terms"]["language"]
    if code not in shipped_lists():  # The host's own list: guess with one in its language.
        code = next(one.code for one in shipped_lists().values() if one.language == language)
    cells = [cell for row in game["board"] for cell in row]
    board = {at: Tile.parse(cell) for at, cell in zip(SQUARES, cells, strict=True) if cell != "."}
    layout, rack = Layout("".join(game["layout"])), tuple(game["rack"])
    position = Position(TILE_SETS[language], layout, board, rack)
    path, turn, avoid = f"games/{game['id']}", {"step": game["step"]}, refused[game["edition"]]
    for option in Options(position, shipped_graph(code), avoid).best_plays():
        play = cast(Play, option.action)
        tiles = [{"row": r, "column": c, "tile": str(tile)} for (r, c), tile in play.placements]
        reply = call("POST", f"{path}/play", json=turn | {"tiles": tiles}).json()
        if reply.get("code") != "unknown_words":
            return  # Played, or 409: the game has moved on, and the stream tells of the next turn.
        avoid.update(reply["values"]["values"])
    if game["can_swap"]:
        call("POST", f"{path}/swap", json=turn | {"tiles": rack})
    else:
        call("POST", f"{path}/pass", json=turn)


def handle(event: dict[str, Any]) -> None:
    match event:
        case {"type": "invitation", "invitation": {"id": number}}:
            if not call("POST", f"invitations/{number}/accept").ok:  # Too many games, say.
                call("POST", f"invitations/{number}/decline")
        case {"type": "turn", "game": number}:
            if (game := call("GET", f"games/{number}").json())["my_turn"]:
                take_turn(game)
        case {"type": "presence", "post": path}:
            call("POST", path)
        case {"type": "game_over", "game": number, "result": result}:
            print(f"Game {number}: {result}", flush=True)


def main() -> None:
    # The engine compiles at its first use, which had better not be while a clock runs.
    Options(Position(TILE_SETS["en"], STANDARD, {}, ("A", "T")), shipped_graph("en-us"))
    while True:
        try:
            if not (me := call("GET", "me").json())["bot"]:
                sys.exit(f"{me['name']} is not a bot. Declare it one in Settings first.")
            # A new stream tells of all that waits, so nothing needs to be remembered.
            with call("GET", "events", stream=True) as stream:
                print(f"{me['name']} is ready at {SITE}", flush=True)
                for line in stream.iter_lines():
                    if line.startswith(b"data:"):
                        handle(json.loads(line.removeprefix(b"data:")))
        except requests.RequestException as error:
            print(f"No answer from {SITE} ({type(error).__name__}). Trying again.", flush=True)
        time.sleep(1)


if __name__ == "__main__":
    main()
