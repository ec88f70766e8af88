from django import template

from players.models import Player
from players.notices.choices import choice_of
from players.notices.devices import takes_push
from players.notices.mail import verified_address

register = template.Library()


@register.filter
def mail_awaits_confirming(player: Player, kind: str) -> bool:
    """Whether only an unconfirmed address keeps every notice of that kind from the player."""
    return not (verified_address(player) or takes_push(player)) and choice_of(player, kind).mail
