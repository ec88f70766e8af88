"""A player's private note on a game."""

from django.db.models import QuerySet

from core.prepared import prepared
from games.models.game import Seat
from games.models.note import GameNote


def note_of(seat: Seat) -> GameNote:
    """An empty, unsaved one if they have written none."""
    game_id, player_id = seat.game_id, seat.player_id
    return _notes.first(game_id, player_id) or GameNote(game_id=game_id, player_id=player_id)


@prepared
def _notes(game_id: int, player_id: int) -> QuerySet[GameNote]:
    return GameNote.objects.filter(game=game_id, player=player_id)
