from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import get_language

from puzzles.wording import prize_name

register = template.Library()
register.filter("prize_name", prize_name)


@register.simple_tag
def prize(kind: str, decorative: bool = False) -> str:
    """The picture of a medal or an award."""
    return _picture(kind, decorative, get_language())


@cache  # A table of 200 friends has over a thousand of these.
def _picture(kind: str, decorative: bool, language: str | None) -> str:
    return format_html(
        '<img class="prize" src="{}" alt="{}" width="32" height="32">',
        static(f"img/wordif/{kind}.svg"),
        "" if decorative else prize_name(kind),
    )
