from games.models.game import Game, Seat
from games.models.move import Move

__all__ = [
    "Game",
    "Move",
    "Seat",
]
