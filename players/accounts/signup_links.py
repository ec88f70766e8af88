"""Sign-up by invitation. A visitor's session remembers the link that they came by."""

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Refused
from players.models import SignupLink

_KEY = "signup_link"


def follow_link(request: HttpRequest, token: str) -> None:
    if not _usable(token).exists():
        raise _spent()
    request.session[_KEY] = token


def is_invited(request: HttpRequest) -> bool:
    return _usable(request.session.get(_KEY, "")).exists()


def use_link(request: HttpRequest) -> None:
    if not _usable(request.session.pop(_KEY, "")).update(uses_left=F("uses_left") - 1):
        raise _spent()


def _usable(token: str) -> QuerySet[SignupLink]:
    return SignupLink.objects.filter(token=token, uses_left__gt=0, expires_at__gt=timezone.now())


def _spent() -> Refused:
    return Refused(
        _("This sign-up link has expired or been used up. Ask for a new one."), "signup_link_spent"
    )
