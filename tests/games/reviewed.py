"""A finished game with something to learn from."""

from games.models import Review
from games.rules.turns import Resign
from games.services.reviews import request_review, review_turn
from tests.games.tables import across, move, new_game, play_out

MISSED_BINGO = "HEADWAY"


def missed_bingo_game(first, second):
    """Four turns and a resignation. In the first, `first` holds HEADWAY and plays HEAD."""
    game = move(new_game(first, second, seed=143), across(7, 7, "HEAD"))
    return move(play_out(game, turns=3), Resign())


def reviewed(game):
    for turn in range(request_review(game).total):
        review_turn(game.pk, turn)
    return Review.objects.get(game=game)
