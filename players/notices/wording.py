"""What a notice says. Each app words its own kinds, in its module named `notices`."""

from collections.abc import Callable
from dataclasses import dataclass

from django.urls import reverse
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext as _

from players.models import FriendRequest, Notice


@dataclass(frozen=True)
class Wording:
    title: str
    body: str
    path: str  # of the page that it opens


_Writer = Callable[[Notice], Wording | None]
_writers: dict[str, _Writer] = {}


def words(kind: Notice.Kind) -> Callable[[_Writer], _Writer]:
    """Register the function that words `kind`, or gives None for a notice that is no longer true.

    It runs just before each try at sending, in the recipient's language and time zone.
    """

    def register(writer: _Writer) -> _Writer:
        _writers[kind] = writer
        return writer

    return register


def wording_of(notice: Notice) -> Wording | None:
    if notice.kind not in _writers:
        autodiscover_modules("notices")
    return _writers[notice.kind](notice)


@words(Notice.Kind.FRIEND_REQUEST)
def _friend_request(notice: Notice) -> Wording | None:
    request = FriendRequest.objects.filter(
        sender=notice.about["sender"], sender__is_active=True, recipient=notice.player_id
    ).first()
    if request is None:
        return None
    return Wording(
        _("%(name)s wants to be your friend") % {"name": request.sender.name},
        _("Friends see each other’s results on their leaderboards."),
        reverse("players:friends"),
    )
