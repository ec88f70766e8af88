from django import template

from players.models import Player
from players.queries import friends

register = template.Library()


@register.inclusion_tag("players/friend_buttons.html", takes_context=True)
def friend_buttons(context: template.RequestContext, other: Player) -> dict[str, object]:
    """What the viewer can do about `other`: nothing about themselves, a bot or a closed account."""
    request = context.request
    if not request.user.is_authenticated or other == request.user:
        return {}
    if other.is_bot or not other.is_active:
        return {}
    [(_other, relation)] = friends.with_relations(request.user, [other])
    return {"other": other, "relation": relation, "back": request.get_full_path()}
