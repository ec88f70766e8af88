"""What a finished game means for one of its players: their rating, and a rematch."""

from dataclasses import dataclass

from games.models import RatingChange, Seat
from games.services.rematches import standing_rematch
from words.models import LANGUAGES


@dataclass(frozen=True, slots=True)
class Aftermath:
    game_id: int
    opponent: str
    against_bot: bool
    language: str
    rating: int | None  # None if the game did not count
    change: str
    rematch: str  # "", "asked", "offered" or "begun"
    rematch_id: int | None  # of the new game, once it has begun


def aftermath_of(seat: Seat) -> Aftermath:
    change = RatingChange.objects.filter(game=seat.game_id, player=seat.player_id).first()
    if not (invitation := standing_rematch(seat.game_id)):
        rematch = ""
    elif invitation.game_id:
        rematch = "begun"
    else:
        rematch = "asked" if invitation.sender_id == seat.player_id else "offered"
    return Aftermath(
        game_id=seat.game_id,
        opponent=seat.other.player.name,
        against_bot=seat.other.player.is_bot,
        language=str(LANGUAGES[seat.game.language]),
        rating=change.after if change else None,
        change=f"{change.after - change.before:+}".replace("-", "−") if change else "",
        rematch=rematch,
        rematch_id=invitation.game_id if invitation else None,
    )
