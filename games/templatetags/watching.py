"""The ways to a watched game, for any page."""

from django import template

from games.display import watching
from players.models import FriendGroup, Player

register = template.Library()


@register.simple_tag(takes_context=True)
def games_to_watch(
    context: template.RequestContext, player: Player | None = None, group: FriendGroup | None = None
) -> list[watching.WatchRow]:
    """The `rows` for games/watch_rows.html: a player's, a group's, or the viewer's friends'."""
    viewer = context["user"]
    if player:
        return watching.rows_of_player(viewer, player)
    return watching.rows_in_group(viewer, group) if group else watching.rows_of_friends(viewer)
