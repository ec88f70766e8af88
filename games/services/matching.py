"""Makes challenges, and pairs two players who wait for the same terms.

A challenge is committed before it looks for its like. Of two that are made at once, the later
therefore sees the other, with no lock on the whole lobby.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from core.ids import listed
from core.refusals import Refused
from games.models import Game, Invitation, Terms
from games.models.invitation import LOBBY
from games.queries import offers
from games.services import lobby
from games.services.invitations import INVITATIONS, offer
from players.models import FriendGroup, Player
from players.queries.groups import groups_of
from players.services import presence
from players.services.changes import announce
from players.services.suspension import lock_active

_ASKED_FOR = ("dictionary", "random_board", "turn_length", "bank", "increment", "watchers")


def seek(
    player: Player, terms: Terms, form_key: str = "", group: FriendGroup | None = None
) -> Game | None:
    """A game with whoever has waited longest, or None when `player`'s challenge has to wait.

    Word checks and vacation are as usual, since each further choice would split those who wait.
    """
    INVITATIONS.spend(player.pk)
    terms = Terms(terms.dictionary, terms.random_board, terms.clock, watchers=terms.watchers)
    if terms.clock.is_live:
        presence.note_present([(LOBBY, player.pk)])
    challenge = _challenge(player, terms, form_key, group)
    if not challenge.answer:
        _pair(challenge)
    # Read again, since the other player may have been the one to pair them.
    answered = Invitation.objects.filter(pk=challenge.pk).values("game")
    return Game.objects.filter(pk__in=answered).first()


@transaction.atomic
def _challenge(
    player: Player, terms: Terms, form_key: str, group: FriendGroup | None
) -> Invitation:
    """A new one, unless this form has had its game or the player is waiting for the same."""
    if group:
        list(FriendGroup.objects.select_for_update(no_key=True).filter(pk=group.pk))
        if not groups_of(player).filter(pk=group.pk).exists():
            raise Refused(_("You are not in that group."), "not_in_group")
    lock_active(player)
    own = Invitation.objects.challenges().filter(sender=player, group=group, **_wish(terms))
    if form_key and (repeated := own.filter(form_key=form_key).exclude(game=None).first()):
        return repeated
    if terms.clock.is_live:
        lobby.check_not_playing_live(player)
    return own.open().first() or offer(
        Invitation.Kind.STRANGER, player, None, terms, form_key=form_key, group=group
    )


def _wish(terms: Terms) -> dict[str, Any]:
    return {name: terms.columns[name] for name in _ASKED_FOR}


def _pair(challenge: Invitation) -> None:
    others = offers.open_to(challenge.sender).filter(**_wish(challenge.terms))
    if challenge.group_id:
        others = others.filter(sender__memberships__group=challenge.group_id)
    for other in others.select_related("sender"):
        older, newer = sorted([challenge, other], key=lambda one: (one.sent_at, one.pk))
        with suppress(Refused):  # One of them has gone, or begun a game, since they were read.
            lobby.take(older.pk, newer.sender, own=newer)
            return


def pair_waiting(*player_ids: int) -> None:
    """Pair these players' challenges, which something kept apart until now."""
    # Few have any, and the query below takes several times as long to build.
    if not offers.waiting().filter(sender__in=listed(player_ids)).exists():
        return
    theirs = offers.on_offer().filter(sender__in=player_ids).select_related("sender", "dictionary")
    if challenges := list(theirs):
        announce(LOBBY)
    for challenge in challenges:
        _pair(challenge)


def sweep() -> None:
    """Do whatever the signals below have missed."""
    lobby.follow_makers()
    wishes = set()
    for challenge in offers.on_offer().select_related("sender", "dictionary"):
        if (wish := tuple(_wish(challenge.terms).values())) in wishes:
            _pair(challenge)
        wishes.add(wish)


def presence_changed(topic: str, player_id: int, present: bool, **kwargs: object) -> None:
    if topic == LOBBY:
        lobby.follow_makers(player_id)
        if present:
            pair_waiting(player_id)


def games_ended(games: Sequence[Game], **kwargs: object) -> None:
    _pair_after_commit(*(seat.player_id for game in games for seat in game.pair))


def reach_widened(player: Player, **kwargs: object) -> None:
    """`player` has lifted a block or joined a group."""
    _pair_after_commit(player.pk)


def _pair_after_commit(*player_ids: int) -> None:
    # A failure is only logged: the sender's own work is done, and the sweep tries again.
    transaction.on_commit(lambda: pair_waiting(*player_ids), robust=True)
