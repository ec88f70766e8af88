"""Who is asking: a token's player, and never a cookie's."""

from typing import cast

from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from ninja.security import HttpBearer

from core.refusals import Refused
from players.models import Token
from players.services import tokens


class NoToken(Refused):
    status = 401


class OutOfScope(Refused):
    status = 403


def scope_for(method: str) -> Token.Scope:
    """Whatever changes something needs `play`, so no endpoint can forget to ask for it."""
    return Token.Scope.READ if method.upper() == "GET" else Token.Scope.PLAY


def token_ended() -> NoToken:
    return NoToken(_("That token is unknown, or has ended."), "invalid_token")


class Bearer(HttpBearer):
    openapi_description = "A personal token from Settings."

    def __call__(self, request: HttpRequest) -> Token:
        if not (token := super().__call__(request)):
            wording = _("This needs a personal token, sent as “Authorization: Bearer TOKEN”.")
            raise NoToken(wording, "no_token")
        return cast(Token, token)

    def authenticate(self, request: HttpRequest, token: str) -> Token:
        if not (found := tokens.use(token.strip())):
            raise token_ended()
        request.user = found.player
        if found.player.language:
            translation.activate(found.player.language)
        if (needed := scope_for(request.method or "")) not in found.scopes:
            wording = _("This needs a token with the scope “%(scope)s”.")
            raise OutOfScope(wording, "missing_scope", scope=needed.value)
        return found


def token_of(request: HttpRequest) -> Token:
    return cast(Token, request.auth)  # type: ignore[attr-defined]
