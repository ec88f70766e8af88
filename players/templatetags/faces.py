"""`{% avatar who %}` and `{% player_name who %}` show a `Player` or a `Face`, with no query."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from players.models import Player
from players.rules import avatars
from players.rules.faces import Face

register = template.Library()

_BOTH_NAMES = '<bdi>{}</bdi> <span class="unique-name">@{}</span>'
_BOT_MARK = mark_safe(' <span class="badge bot-mark">BOT</span>')


@register.simple_tag
def avatar(who: Player | Face, classes: str = "") -> str:
    """Screen readers skip it, so put the name beside it."""
    return _avatar(_face(who), classes)


@register.simple_tag
def player_name(who: Player | Face) -> str:
    """A display name never comes without the unique name, nor a declared bot without its mark."""
    face = _face(who)
    mark = _BOT_MARK if face.is_marked else ""
    if face.display_name:
        names = format_html(_BOTH_NAMES, face.display_name, face.name)
    elif mark:
        names = format_html('<bdi class="only-name">{}</bdi>', face.name)
    else:
        return escape(face.name)
    return format_html('<span class="player-name">{}{}</span>', names, mark)


def _face(who: Player | Face) -> Face:
    return who if isinstance(who, Face) else who.face


@lru_cache(maxsize=1024)
def _avatar(face: Face, classes: str) -> str:
    if face.photo_version:
        address = reverse("players:photo", args=[face.photo_version])
        picture = format_html('<img src="{}" alt="" loading="lazy">', address)
    else:
        picture = mark_safe(avatars.draw(face.player_id, face.kind))
    classes = f"avatar {classes}".strip()
    return format_html('<span class="{}" aria-hidden="true">{}</span>', classes, picture)
