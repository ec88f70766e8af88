"""The club whose pages `page_cost` asks for.

One early commit makes it, since every later one restores that commit's backup.
"""

import json
from itertools import count, islice
from pathlib import Path

from games.engine.moves import best_plays
from games.engine.position import Position
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS
from games.rules.turns import Play, deal, take_turn
from tests.processes.site import Site
from words.shipped import shipped_graph

MADE_BY = "89afc12"
VIEWER = "heron"

# In the names of MADE_BY. The viewer has 20 friends, 15 running games, 12 finished ones and an
# invitation. Everyone has played most of the last ten puzzles, and the viewer is halfway through
# today's.
_FILL = """
import json
from datetime import timedelta
from random import Random
from django.utils import timezone
from games.models.invitation import Terms
from games.notation import read_placements
from games.rules.turns import Play
from games.services.chat import send_message
from games.services.invitations import invite
from games.services.starting import start_game
from games.services.turns import act
from players import friends, groups
from players.models import Player
from puzzles import attempts, publishing
from puzzles.lexicons import lexicon_for
from puzzles.models import Attempt, Puzzle
from puzzles.records import refresh_record
from puzzles.rules.solver import solve
from puzzles.visitors import Visitor
from words.editions import current_edition

def fill(name, transcripts):
    random, now, edition = Random(1), timezone.now(), current_edition("en-us")
    names = [name, *(f"friend{number}" for number in range(20))]
    viewer, *others = people = [Player.objects.create_user(n, time_zone="UTC") for n in names]
    group = groups.create_group(viewer, "Riverbank")
    for other in others:
        friends.send_request(viewer, other)
        friends.accept_request(other, viewer)
    for other in others[:6]:
        groups.join_group(other, group)

    for number, turns in enumerate([None] * 12 + list(range(1, 15)) + [12]):
        seed, plays = transcripts[number % len(transcripts)]
        pair = [viewer, others[number % len(others)]][:: -1 if number % 3 == 0 else 1]
        game = start_game(*pair, edition, seed=seed.to_bytes(32))
        for step, tiles in enumerate(plays[:turns]):
            game = act(game.pk, pair[step % 2], Play(read_placements(tiles)), step)
    for seat, text in zip(game.pair, ["Good luck!", "You too."]):
        send_message(seat, text)
    invite(others[-1], viewer, Terms(edition.dictionary))

    days = [now.date() - timedelta(ago) for ago in range(10)]
    publishing.fill_gaps(days)
    Puzzle.objects.update(published_at=now - timedelta(12))
    for puzzle in Puzzle.objects.filter(date__in=days):
        steps = solve(puzzle.start, lexicon_for(puzzle.edition_id).common).steps
        for player in [viewer, *random.sample(others, 15)]:
            halfway = (player, puzzle.date) == (viewer, days[0])
            for number, step in enumerate(steps[: len(steps) // 2 if halfway else None]):
                attempts.play(Visitor(player), puzzle.date, step, number=number, grid=puzzle.grid)
    Attempt.objects.update(counts=True)  # as if each was played on its day
    for player in people:
        refresh_record(player.pk)
    print(json.dumps(game.get_absolute_url()))
"""


def make_backup(site: Site, backup: Path) -> str:
    """Fill a new site of MADE_BY and save it. Gives the address of a game in mid-play."""
    games = ((seed, plays) for seed in count() if (plays := _played_out(seed)))
    site.run("migrate")
    game = site.python(f"{_FILL}\nfill({VIEWER!r}, {json.dumps(list(islice(games, 4)))})")
    site.run("backup", str(backup))
    return str(game)


def _played_out(seed: int) -> list[str]:
    """A whole game of the highest scores, or nothing if a player would have to pass."""
    state, plays = deal(TILE_SETS["en"], STANDARD, seed.to_bytes(32)), []
    while not state.outcome:
        if not (best := best_plays(Position.to_move(state), shipped_graph("en-us"), limit=1)):
            return []
        plays.append(" ".join(f"{square.name}={tile}" for square, tile in best[0].placements))
        state = take_turn(state, state.to_move, Play(best[0].placements), None).state
    return plays
