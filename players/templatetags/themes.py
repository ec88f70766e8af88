"""What a page's head says of its reader's theme, sound and vibration. A guest has the defaults."""

from django import template
from django.utils.safestring import mark_safe

from players.models.player import Theme

register = template.Library()

# --page in tokens.css, which a browser's own bars cannot read.
PAGE_COLOURS = {Theme.LIGHT: "#f7f3ea", Theme.DARK: "#141a1c"}


@register.simple_tag
def preference_attributes(user: object) -> str:
    """For `<html>`, where styles and scripts look them up."""
    theme = _theme_of(user)
    attributes = [] if theme is Theme.SYSTEM else [f'data-theme="{theme}"']
    attributes += [f"data-{name}" for name in ("sound", "vibration") if getattr(user, name, True)]
    return mark_safe(" ".join(attributes))


@register.simple_tag
def theme_metas(user: object) -> str:
    """Colours the browser's bars, and the page until its stylesheet has come."""
    theme = _theme_of(user)
    if theme is Theme.SYSTEM:
        metas = '<meta name="color-scheme" content="light dark">' + "".join(
            f'<meta name="theme-color" content="{colour}" media="(prefers-color-scheme: {name})">'
            for name, colour in PAGE_COLOURS.items()
        )
    else:
        metas = (
            f'<meta name="color-scheme" content="{theme}">'
            f'<meta name="theme-color" content="{PAGE_COLOURS[theme]}">'
        )
    return mark_safe(metas)


def _theme_of(user: object) -> Theme:
    return Theme(getattr(user, "theme", Theme.SYSTEM))
