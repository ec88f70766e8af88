"""How long a bot's reply and a wanted review take on a real site with 100 reviews just opened."""

import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median

from tests.processes.site import ROOT, scratch_site

OPENED = 100
REPLIES = 14  # twice, within the games that one player may have running


def measure() -> None:
    """Runs in the site's shell, beside its slow worker."""
    from games.engine.bots import choose_action
    from games.engine.levels import Level
    from games.engine.position import Position
    from games.models import Game, Move, Review, Seat
    from games.services.bots import bot_player
    from games.services.reviews import request_review
    from games.services.starting import start_game
    from games.services.turns import act
    from players.models import Player
    from words.queries.editions import current_edition, graph_of

    alice, bob = (Player.objects.create_user(name) for name in ("alice", "bob"))
    edition = current_edition("en-us")
    original = start_game(alice, bob, edition, seed=bytes(32))
    while not original.is_over:
        position = Position.to_move(original.state())
        action = choose_action(Level.STRONG, position, graph_of(edition.pk), Random(0))
        original = act(original.pk, original.mover.player, action, original.step)

    def copy() -> Game:
        game = Game.objects.get(pk=original.pk)
        game.pk = None
        game.save()
        for model in (Seat, Move):
            rows = model.objects.filter(game=original).values()
            model.objects.bulk_create(
                model(**{**row, "id": None, "game_id": game.pk})  # type: ignore[misc]
                for row in rows
            )
        return game

    def reply() -> float:
        game = start_game(bot_player(Level.STRONG), alice, edition)
        return _seconds_until(Move.objects.filter(game=game).exists, every=0.02)

    wanted, *others = (copy() for _ in range(OPENED + 1))
    reply()  # The worker has started.
    idle = [reply() for _ in range(REPLIES)]
    for game in others:
        request_review(game)
    busy = [reply() for _ in range(REPLIES)]
    figures = {
        "idle_reply_s": median(idle),
        "busy_reply_s": median(busy),
        "busy_slowest_reply_s": max(busy),
        "wanted_review_s": _seconds_until(lambda: request_review(wanted).is_complete, every=0.6),
        "reviews_still_waiting": Review.objects.filter(completed_at=None).count(),
    }
    print(json.dumps(figures))


def _seconds_until(is_done: Callable[[], bool], every: float) -> float:
    began = time.monotonic()
    while not is_done():
        if time.monotonic() - began > 120:
            raise TimeoutError("The slow worker did not answer")
        time.sleep(every)
    return time.monotonic() - began


def main() -> None:
    settings = {"PYTHONPATH": str(ROOT)}
    with tempfile.TemporaryDirectory() as folder, scratch_site(Path(folder), settings) as site:
        site.start("--only", "web", "slow")
        figures = site.python("from benchmarks.reviews import measure; measure()")
    for name, value in figures.items():
        print(name, round(value, 2))


if __name__ == "__main__":
    main()
