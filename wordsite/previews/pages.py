"""Each address's preview. It follows from the address alone, so it is what a stranger may see."""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.urls import ResolverMatch, reverse
from django.utils import translation
from django.utils.translation import gettext as _

from competitions.display.poster import poster_at
from games.display.invitations import describe_terms, headline_for_invited
from games.display.result import heading_of
from games.display.review_card import shared_card
from games.models import Game, Invitation
from players.models import FriendGroup, FriendLink
from puzzles.rules.languages import ENGLISH, Language


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    picture: str  # its path


def site_preview() -> Preview:
    description = _("A puzzle for every morning, and a board for every friend.")
    return Preview(settings.SITE_NAME, description, _card("site"))


def preview_of(address: ResolverMatch, *, signed_in: bool) -> Preview | None:
    """None for an address that has no preview of its own, or whose link no longer works."""
    if address.namespace == "competitions":
        # A player's page is asked for often, and never by a chat app, so it is spared the query.
        return None if signed_in else _competition(address)
    if address.namespace == "puzzles":
        return _wordif(address.kwargs.get("language", ENGLISH))
    if address.namespace == "finder":
        return _finder()
    describe = _BY_NAME.get(address.view_name)
    return describe(**address.kwargs) if describe else None


def _wordif(language: Language) -> Preview:
    # A chat app asks in no language, and whoever is sent this puzzle reads the one that it is in.
    with translation.override(translation.get_language() if language is ENGLISH else language.code):
        description = _(
            "Make five words from a ring of letters, and uncover the hidden one."
            " A new puzzle each day."
        )
    return Preview(language.title, description, _card(f"wordif-{language.code}"))


def _finder() -> Preview:
    description = _("Find every word in your letters, and the best plays on your Wordfeud board.")
    return Preview(_("Word finder"), description, _card("finder"))


def _position_of_the_day(language: str = "") -> Preview:
    return Preview(
        _("Position of the day"), _("One board, one rack, one best play."), _card("site")
    )


def _competition(address: ResolverMatch) -> Preview:
    poster = poster_at(address.route, address.kwargs.get("pk"))
    return Preview(poster.title, poster.description, _card("competition"))


def _invitation(token: str) -> Preview | None:
    waiting = Invitation.objects.open().select_related("sender", "dictionary")
    if not (invitation := waiting.filter(token=token).first()):
        return None
    terms = " · ".join(["Wordfeud", *describe_terms(invitation.terms)])
    return Preview(headline_for_invited(invitation), terms, _card("invitation"))


def _group_link(token: str) -> Preview | None:
    if not (group := FriendGroup.objects.filter(token=token).first()):
        return None
    description = _("Join this group, and see each other’s results on its leaderboard.")
    return Preview(group.name, description, _card("friends"))


def _friend_link(token: str) -> Preview | None:
    working = FriendLink.objects.filter(player__is_active=True).select_related("player")
    if not (link := working.filter(token=token).first()):
        return None
    title = _("%(name)s wants to be your friend") % {"name": link.player.face.label}
    description = _("Friends see each other’s results on their leaderboards.")
    return Preview(title, description, _card("friends"))


def _replay(token: str) -> Preview | None:
    if not (game := Game.objects.finished().filter(share_token=token).first()):
        return None
    first, second = game.pair
    names = {"first": first.player.marked_name, "second": second.player.face.marked_name}
    result = {"result": heading_of(game), "first": first.score, "second": second.score}
    return Preview(
        _("%(first)s against %(second)s") % names,
        _("%(result)s: %(first)d–%(second)d. Replay this game of Wordfeud, move by move.") % result,
        reverse("replay_picture", args=[token]),
    )


def _review(token: str) -> Preview | None:
    if not (card := shared_card(token)):
        return None
    names = {"first": card.own.face.marked_name, "second": card.other.face.marked_name}
    return Preview(
        _("%(first)s against %(second)s") % names,
        f"{card.verdict}: {card.summary}",
        reverse("shared_card_picture", args=[token]),
    )


def _card(name: str) -> str:
    return reverse("preview_picture", args=[name])


_BY_NAME: dict[str, Callable[..., Preview | None]] = {
    "home": site_preview,
    "games:join": _invitation,
    "games:shared_card": _review,
    "games:shared_replay": _replay,
    "players:friend_link": _friend_link,
    "players:group_link": _group_link,
    "training:daily": _position_of_the_day,
    "training:own_daily": _position_of_the_day,
}
