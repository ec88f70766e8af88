"""Personal tokens for the API: making one, knowing one, and ending them."""

import secrets
from collections.abc import Container
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from django.db import OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.limits import Limit, LocalLimit
from core.refusals import Refused
from players.models import Player, Token
from players.services.changes import bump
from players.services.suspension import check_active

MOST_TOKENS = 20
USE_NOTED_EVERY = timedelta(minutes=5)
_PREFIX = "wst_"  # by which a scanner can know a token that has been published
_DOUBLE_TAP = timedelta(seconds=10)
_MAKING = Limit("tokens", 30, 3600)
_REQUESTS = LocalLimit(1200)


def make(player: Player, name: str, scope: Token.Scope, form_key: str = "") -> tuple[str, bool]:
    """A secret, which is kept nowhere, and whether its token is new.

    A double tap shows only its second reply, so that one's secret replaces the first.
    """
    _MAKING.spend(player.pk)
    secret = _PREFIX + secrets.token_urlsafe(32)
    with transaction.atomic():
        [current] = Player.objects.locked(player.pk)
        check_active(current)
        if current.password != player.password:
            raise Refused(_("This page is out of date. Reload it and try again."), "outdated")
        if form_key and (made := player.tokens.filter(form_key=form_key)).exists():
            unseen = made.filter(used_at=None, created_at__gt=timezone.now() - _DOUBLE_TAP)
            if not unseen.update(digest=_digest(secret), name=name, scope=scope):
                raise Refused(_("That token has been made, and is shown only once."), "shown_once")
            return secret, False
        if player.tokens.count() >= MOST_TOKENS:
            raise Refused(
                _("You have %(count)d tokens, which is the most allowed. Revoke one first."),
                "too_many_tokens",
                count=MOST_TOKENS,
            )
        player.tokens.create(name=name, scope=scope, digest=_digest(secret), form_key=form_key)
    return secret, True


def use(secret: str) -> Token | None:
    """The token that has this secret, with its player, unless it has ended. Raises `TooFast`."""
    if token := _find(_digest(secret)):
        _REQUESTS.spend(token.player_id)
    return token


def still_holds(token: Token) -> bool:
    """For a stream, which outlasts the request that began it."""
    return bool(_find(token.digest))


def _find(digest: str) -> Token | None:
    found = Token.objects.filter(digest=digest, player__is_active=True).select_related("player")
    token, now = found.first(), timezone.now()
    if token and (not token.used_at or now - token.used_at >= USE_NOTED_EVERY):
        # While nothing can be written, a program can still read.
        with suppress(OperationalError), transaction.atomic():
            Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def revoke(player: Player, token_id: int) -> bool:
    """Whether they had that token."""
    return bool(player.tokens.filter(pk=token_id).delete()[0])


def player_saving(instance: Player, update_fields: Container[str] | None, **kwargs: object) -> None:
    """Taking a password away ends every token. Django does not mark that as a new password."""
    saves_it = update_fields is None or "password" in update_fields
    if instance.pk and saves_it and not instance.has_usable_password():
        instance.tokens.exclude(player__password=instance.password).delete()


def player_saved(instance: Player, created: bool, **kwargs: object) -> None:
    """A new password or a suspension ends every token, whichever page or command brought it."""
    # Django holds a new password there until it is saved, and not one that it only hashes anew.
    if not created and (instance._password is not None or not instance.is_active):  # type: ignore[attr-defined]
        instance.tokens.all().delete()


def token_deleted(instance: Token, **kwargs: object) -> None:
    """Its open streams look again, and find it gone."""
    bump(instance.player_id)


def _digest(secret: str) -> str:
    """A secret is 256 random bits, so a slow hash would add nothing."""
    return sha256(secret.encode()).hexdigest()
