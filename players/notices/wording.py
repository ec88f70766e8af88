"""The kinds of notice. Each app registers and words its own, in its module named `notices`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db.models import TextChoices
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from players.models import FriendRequest, Notice, Player
from players.models.notice import NoticeKind


@dataclass(frozen=True)
class Wording:
    title: str
    body: str
    path: str  # of the page that it opens
    urgent: bool = False  # worth waking a sleeping phone for


_Writer = Callable[[Notice], Wording | None]
_Summary = Callable[[int], Wording]
_Counter = Callable[[Player], int]


@dataclass(frozen=True)
class Kind:
    label: StrOrPromise  # follows "Tell me when"
    place: int  # in Settings, lowest first
    mail: bool  # until the player chooses
    writer: _Writer
    gathered: _Summary | None

    @property
    def is_gathered(self) -> bool:
        return self.gathered is not None


_kinds: dict[str, Kind] = {}
_badge_counters: list[_Counter] = []


def words(
    kind: TextChoices, *, place: int, mail: bool = False, gathered: _Summary | None = None
) -> Callable[[_Writer], _Writer]:
    """Register `kind` with the function that words it, or gives None if it is no longer true.

    That runs just before each try at sending, in the recipient's language and time zone.

    With `gathered`, which words the head of a mail about so many of them, the kind's mail waits
    for more of it, and is on by default for as long as no device of the player's takes push.
    """

    def register(writer: _Writer) -> _Writer:
        if kind.value in _kinds:
            raise ImproperlyConfigured(f"Two kinds of notice are called {kind.value!r}.")
        _kinds[kind.value] = Kind(kind.label, place, mail, writer, gathered)
        return writer

    return register


def adds_to_badge(counter: _Counter) -> _Counter:
    """Register a count of what waits for a player, for the installed app's icon."""
    _badge_counters.append(counter)
    return counter


def badge_of(player: Player) -> int:
    kinds()  # loads the modules that register
    return sum(counter(player) for counter in _badge_counters)


@contextmanager
def as_read_by(player: Player) -> Iterator[None]:
    language = player.language or player.browser_language or settings.LANGUAGE_CODE
    with translation.override(language), timezone.override(player.zone):
        yield


@cache
def kinds() -> dict[str, Kind]:
    """Every app's kinds by their stored names, in the order of Settings."""
    autodiscover_modules("notices")
    return dict(sorted(_kinds.items(), key=lambda item: item[1].place))


def wording_of(notice: Notice) -> Wording | None:
    return kinds()[notice.kind].writer(notice)


@words(NoticeKind.FRIEND_REQUEST, place=60)
def _friend_request(notice: Notice) -> Wording | None:
    request = FriendRequest.objects.filter(
        sender=notice.about["sender"], sender__is_active=True, recipient=notice.player_id
    ).first()
    if request is None:
        return None
    return Wording(
        _("%(name)s wants to be your friend") % {"name": request.sender.face.label},
        _("Friends see each other’s results on their leaderboards."),
        reverse("players:friends"),
    )


@words(NoticeKind.MODERATED, place=90, mail=True)
def _moderated(notice: Notice) -> Wording:
    titles = {
        "photo": _("A moderator has removed your photo"),
        "name": _("A moderator has removed your display name"),
        "photo name": _("A moderator has removed your photo and display name"),
    }
    return Wording(
        titles[notice.about["removed"]],
        _("You can choose again in Settings. Please choose something that suits everyone."),
        reverse("players:face"),
    )
