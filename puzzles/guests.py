"""What becomes of guests' attempts."""

from datetime import datetime, timedelta

from django.conf import settings
from django.http import HttpRequest

from players.models import Player
from puzzles import attempts
from puzzles.models import Attempt
from puzzles.visitors import GUEST_KEY


def keep_guest_attempts(request: HttpRequest, user: Player, **signal: object) -> None:
    if guest := request.session.pop(GUEST_KEY, ""):
        attempts.claim(user, guest)


def forget_guests(now: datetime) -> None:
    """Delete attempts so old that no session can still hold their token."""
    oldest = now - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    Attempt.objects.filter(player=None, started_at__lt=oldest).delete()
