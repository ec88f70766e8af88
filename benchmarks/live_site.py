"""The part of the live benchmark that runs in the site's Django shell. It answers in JSON."""

import json
import random
import time

from django.db import transaction

from games.models import Game
from games.rules.turns import Pass
from games.services.starting import start_game
from games.services.turns import act
from players.models import Player
from words.editions import current_edition
from wordsite.live.tokens import stream_url


def fill(players: int, games: int) -> None:
    """Print each new player's stream address."""
    people = Player.objects.bulk_create(Player(username=f"player{n}") for n in range(players))
    for number in range(games):
        start_game(people[2 * number], people[2 * number + 1], current_edition("en-us"))
    print(json.dumps({player.pk: stream_url(player.pk) for player in people}))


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
