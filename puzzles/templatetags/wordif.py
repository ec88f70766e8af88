from datetime import date
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import get_language

from puzzles.display.addresses import own_language, page_address
from puzzles.display.screen import Word
from puzzles.display.wording import prize_name
from puzzles.rules.languages import LANGUAGES, Language

register = template.Library()
register.filter("prize_name", prize_name)


@register.simple_tag
def wordif_url(page: str, language: Language | None = None, day: date | None = None) -> str:
    """The address of one of Wordif's pages: in the viewer's own language unless one is given."""
    return page_address(language or own_language(), page, day)


@register.simple_tag
def wordif_languages() -> list[Language]:
    return list(LANGUAGES.values())


@register.simple_tag
def other_wordif_languages() -> list[Language]:
    return [language for language in LANGUAGES.values() if language is not own_language()]


@register.filter
def in_its_language(word: Word) -> str:
    """For a word inside a sentence, so that a screen reader changes voice."""
    return format_html('<span lang="{}">{}</span>', word.language.code, word.text)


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
