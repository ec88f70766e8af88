"""Who may write in a game's chat, and how much. Pages tell it, and the service enforces it."""

from django.utils.translation import gettext as _

from games.models import Seat
from players.queries.blocks import blocked_between

MAX_LENGTH = 500
MOST_A_MINUTE = 20


def why_silent(seat: Seat) -> str:
    """Why this player cannot write to their opponent, or ""."""
    other = seat.other.player
    if other.is_bot or not other.is_active or blocked_between(seat.player_id, other.pk):
        return _("You cannot write to %(name)s.") % {"name": other.marked_name}
    return ""
