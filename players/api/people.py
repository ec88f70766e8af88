"""Players as the API names them."""

from django.http import Http404
from django.urls import reverse
from pydantic import Field

from core.api.shapes import Reply, one_of
from players.display.circles import circle_of
from players.models import Player
from players.rules.faces import Face, Kind

GROUP = Field(None, description="The id of one of my groups, in place of my friends.")


class Person(Reply):
    name: str
    """Unique, in any letter case. Every deleted account has the same stand-in."""
    display_name: str
    """Empty if they have none. It is not unique, so show it only beside `name`."""
    kind: str = one_of(Kind)
    """`computer` is one of the site's own players. `former` and `former_bot` are deleted."""
    bot: bool
    """Whether a program plays: the site's own, or an account that has declared itself a bot."""
    photo: str | None
    """Its path on this site."""

    @staticmethod
    def of(who: Player | Face) -> "Person":
        face = who if isinstance(who, Face) else who.face
        version = face.photo_version
        return Person(
            name=face.name,
            display_name=face.display_name,
            kind=face.kind,
            bot=face.kind is Kind.COMPUTER or face.is_marked,
            photo=reverse("players:photo", args=[version]) if version else None,
        )


def circle_in(viewer: Player, group_id: int | None) -> list[Player]:
    """Those on a leaderboard. Another's group is a 404."""
    if not (circle := circle_of(viewer, "" if group_id is None else str(group_id))):
        raise Http404
    return circle.players
