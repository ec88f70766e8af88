from games.models.chat import ChatMessage, Report
from games.models.game import ClockState, Game, Seat
from games.models.invitation import Invitation
from games.models.move import Move
from games.models.note import GameNote
from games.models.rating import Rating, RatingChange
from games.models.review import Review
from games.models.terms import Pool, Terms, Watchers

__all__ = [
    "ChatMessage",
    "ClockState",
    "Game",
    "GameNote",
    "Invitation",
    "Move",
    "Pool",
    "Rating",
    "RatingChange",
    "Report",
    "Review",
    "Seat",
    "Terms",
    "Watchers",
]
