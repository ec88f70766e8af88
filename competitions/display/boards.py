"""The boards that a projector shows."""

from django.utils import timezone
from django.utils.safestring import SafeString

from competitions.display.meetings import Meeting
from games.display.game import board_of
from games.display.public import PublicView, public_view
from games.models import Game

_SHOWN = 4


def boards_of(meetings: list[Meeting]) -> list[tuple[PublicView, SafeString]]:
    """The first few that are still being played, and finished ones where there is room."""
    played = sorted((one for one in meetings if one.game_id), key=lambda one: not one.is_running)
    games = Game.objects.filter(pk__in=[one.game_id for one in played[:_SHOWN]]).order_by("pk")
    games = games.select_related("edition__dictionary").with_seats().prefetch_related("moves")
    views = [public_view(game, list(game.moves.all()), timezone.now()) for game in games]
    return [(view, board_of(view)) for view in views]
