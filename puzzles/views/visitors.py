"""Tells from a request who is at the screen, and gives a guest's attempts to their account."""

import secrets
from dataclasses import replace
from datetime import date

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.http.requests import sender_of, zone_of_browser
from players.models import Player
from puzzles.display.addresses import page_address
from puzzles.queries.visitors import Visitor, guest_with
from puzzles.rules.languages import LANGUAGES, Language
from puzzles.services import attempts

# Signing in changes the session's key but keeps its data.
GUEST_KEY = "wordif_guest"


def visitor_of(request: HttpRequest) -> Visitor:
    if request.user.is_authenticated:
        return Visitor(request.user)
    return replace(guest_of(request), address=sender_of(request))


def guest_of(request: HttpRequest) -> Visitor:
    """The guest at this browser. Looking leaves no session behind."""
    return guest_with(_token_of(request), zone_of_browser(request))


def remember_guest(request: HttpRequest) -> Visitor:
    """The guest, with their token kept in their session, which this begins or renews."""
    request.session[GUEST_KEY] = _token_of(request) or secrets.token_hex(16)
    return visitor_of(request)


def _token_of(request: HttpRequest) -> str:
    """The session's token, or else one that follows from the browser's CSRF cookie.

    Two first words at once, or one whose reply was lost, have that cookie in common but no session.
    """
    if token := request.session.get(GUEST_KEY):
        return str(token)
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return salted_hmac(GUEST_KEY, secret, algorithm="sha256").hexdigest()[:32] if secret else ""


def keep_guest_attempts(request: HttpRequest, user: Player, **signal: object) -> None:
    guest = guest_of(request)
    request.session.pop(GUEST_KEY, None)
    spares = attempts.claim(user, guest) if guest.attempts.exists() else []
    for language in LANGUAGES.values():
        if dates := [spare.date for spare in spares if spare.played_in is language]:
            messages.warning(request, _which_stands(language, dates), fail_silently=True)


def _which_stands(language: Language, dates: list[date]) -> str:
    text = ngettext(
        "Your account had already begun the Wordif of %(dates)s, so its own attempt stands."
        " The one you played as a guest is kept, unranked.",
        "Your account had already begun the Wordifs of %(dates)s, so its own attempts stand."
        " The ones you played as a guest are kept, unranked.",
        len(dates),
    ) % {"dates": ", ".join(date_format(day, _("j M Y")) for day in dates)}
    link = f"{page_address(language, 'statistics')}#spares"
    return format_html('{} <a href="{}">{}</a>', text, link, _("See your guest play"))
