"""Where each language's pages are, and which language a viewer is led to."""

from datetime import date

from django.urls import reverse
from django.utils.translation import get_language

from puzzles.rules.languages import ENGLISH, LANGUAGES, Language


def own_language() -> Language:
    """The one in which the viewer reads the site, if it has a puzzle."""
    return LANGUAGES.get(get_language().partition("-")[0], ENGLISH)


def page_address(language: Language, page: str, day: date | None = None) -> str:
    """English has no code in its addresses."""
    parts = [*([] if language is ENGLISH else [language]), *([day] if day else [])]
    return reverse(f"puzzles:{page}", args=parts)


def address_of(language: Language, day: date, today: date) -> str:
    """Where to send someone for that puzzle.

    Today's has no date in it, so that a tab which is reloaded next morning shows the new one.
    """
    return (
        page_address(language, "today") if day == today else page_address(language, "puzzle", day)
    )
