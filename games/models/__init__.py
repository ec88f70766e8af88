from games.models.chat import ChatMessage, Report
from games.models.game import Game, Seat
from games.models.invitation import Invitation
from games.models.move import Move
from games.models.rating import Rating, RatingChange
from games.models.review import Review

__all__ = [
    "ChatMessage",
    "Game",
    "Invitation",
    "Move",
    "Rating",
    "RatingChange",
    "Report",
    "Review",
    "Seat",
]
