from games.models.game import Game, Seat
from games.models.move import Move
from games.models.review import Review

__all__ = [
    "Game",
    "Move",
    "Review",
    "Seat",
]
