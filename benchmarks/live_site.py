"""The part of the live benchmark that runs in the site's Django shell. It answers in JSON."""

import json
import random
import time
from datetime import timedelta

from django.db import transaction
from django.urls import reverse

from benchmarks.large_site import originals
from benchmarks.large_site.live_games import live_game
from games.models import Game, Terms, Watchers
from games.notation import read_placements
from games.rules.turns import Pass, Play
from games.services.starting import start_game
from games.services.turns import act
from players.models import Player
from words.queries.editions import current_edition
from wordsite.live.tokens import Grant


def fill(players: int, games: int) -> None:
    """Print each new player's stream address."""
    people = Player.objects.bulk_create(Player(username=f"player{n}") for n in range(players))
    for number in range(games):
        start_game(people[2 * number], people[2 * number + 1], current_edition("en-us"))
    print(json.dumps({player.pk: Grant(player.pk).address() for player in people}))


def move_all() -> None:
    """Take one turn in each game, and print when, by the opponent's id."""
    pauses, commits = random.Random(1), {}
    for game in Game.objects.all():
        mover, opponent = game.pair[game.to_move], game.pair[1 - game.to_move]
        with transaction.atomic():
            act(game.pk, mover.player, Pass(), game.step)
            commits[opponent.player_id] = time.time()
        time.sleep(pauses.uniform(0, 0.15))  # out of step with the server's poll
    print(json.dumps(commits))


def start_watched() -> None:
    """Print the id of a game that anyone with its link may watch, and that link."""
    edition = current_edition(originals.DICTIONARY)
    first, second = originals.new_players("champion", 2)
    terms = Terms(edition.dictionary, watchers=Watchers.LINK)
    game = start_game(first, second, edition, terms, seed=next(iter(originals.transcripts())))
    print(json.dumps([game.pk, reverse("games:watch_by_link", args=[game.watch_token])]))


def play_watched(game_id: int, plays: int) -> None:
    """Make its best plays a second apart, and print when."""
    game, commits = Game.objects.get(pk=game_id), []
    for step, tiles in enumerate(originals.transcripts()[bytes(game.seed)][:plays]):
        with transaction.atomic():
            act(game_id, game.pair[step % 2].player, Play(read_placements(tiles)), step)
            commits.append(time.time())
        time.sleep(1)
    print(json.dumps(commits))


def start_live() -> None:
    """Print a running live game's address, its mover's session and their deadline."""
    players = originals.new_players("sprinter", 2)
    game = live_game(players, bytes(32), timedelta(minutes=5))
    assert game.deadline
    session = originals.signed_in(players[0]).session
    print(json.dumps([game.get_absolute_url(), session, game.deadline.timestamp()]))
