"""Keeps bots out of what only people play."""

from django.utils.translation import gettext as _

from core.refusals import Refused
from players.models import Player


class PeopleOnly(Refused):
    status = 403


def check_person(player: Player) -> None:
    """Before a write, pass the player as they stand under their lock."""
    if player.declared_bot:
        raise PeopleOnly(_("This is for people, and your account is a bot."), "people_only")
