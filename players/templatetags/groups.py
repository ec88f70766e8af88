from django import template

from players.accounts import newcomers
from players.models import FriendGroup

register = template.Library()


@register.simple_tag(takes_context=True)
def awaiting_group(context: template.RequestContext) -> FriendGroup | None:
    return newcomers.awaited_in(context.request)
