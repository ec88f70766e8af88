"""Signing up by a group's link.

The session remembers the link until the account is made, and the database from then on, because
the address may be confirmed in another browser. Nobody is a member before that.
"""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.http.notes import refusal_as_note
from core.refusals import Refused
from players.models import FriendGroup, Player
from players.models.friends import Newcomer
from players.queries.groups import groups_of
from players.services import groups

_KEY = "group_link"


def follow_link(request: HttpRequest, group: FriendGroup, destination: str) -> None:
    request.session[_KEY] = [group.token, destination]


def awaited_in(request: HttpRequest) -> FriendGroup | None:
    """The group whose link this visitor came by, while that link works."""
    followed = request.session.get(_KEY)
    return FriendGroup.objects.filter(token=followed[0]).first() if followed else None


def may_sign_up(request: HttpRequest) -> bool:
    """Whether the link stands in for an invitation to the site."""
    group = awaited_in(request)
    return bool(group and group.admits_newcomers and not groups.is_full(group))


def expect(request: HttpRequest, player: Player) -> None:
    if followed := request.session.get(_KEY):
        Newcomer.objects.create(player=player, token=followed[0], destination=followed[1])


def admit(player: Player) -> None:
    """Join once the address is confirmed. What stands in the way is told on signing in."""
    if newcomer := Newcomer.objects.filter(player=player).first():
        with suppress(Refused):
            _join(player, newcomer)


def welcome(request: HttpRequest, player: Player) -> str | None:
    """On a newcomer's first sign-in, see that they are a member, and say where they go."""
    request.session.pop(_KEY, None)
    if newcomer := Newcomer.objects.filter(player=player).first():
        newcomer.delete()
        with refusal_as_note(request):
            group = _join(player, newcomer)
            messages.success(request, _("Welcome to %(group)s.") % {"group": group.name})
            return newcomer.destination or group.get_absolute_url()
    return None


def _join(player: Player, newcomer: Newcomer) -> FriendGroup:
    if group := groups_of(player).first():
        return group
    if not (group := FriendGroup.objects.filter(token=newcomer.token).first()):
        raise Refused(
            _("The group’s link was renewed before you could join. Ask for the new one."),
            "group_link_renewed",
        )
    groups.join_group(player, group)
    return group
