import json
from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _

from words.lexicon.alphabets import ALPHABETS
from words.lexicon.base_forms import base_form
from words.lexicon.definitions import meanings, wiktionary_url

register = template.Library()

_PARTS = {"n": _("noun"), "v": _("verb"), "a": _("adjective"), "r": _("adverb"), "-": ""}


@register.inclusion_tag("words/definition.html")
def definition(text: str, most: int = 4, language: str = "en") -> dict[str, Any]:
    """A word's meanings under at most `most` headings, or its base form, and where to read on."""
    word = "".join(ALPHABETS[language].spell(text) or ())
    found = meanings(word)[:most] if language == "en" else []
    base = None if found else base_form(language, word)
    return {
        "word": word,
        "meanings": [(_PARTS[each.part], each) for each in found],
        "base": base,
        "links": [(each, wiktionary_url(language, each)) for each in (word or text, base) if each],
    }


@register.filter
def spellings(language: str) -> str:
    """The `data-spellings` of a letter picker, which static/js/board/letters.js reads."""
    return json.dumps(ALPHABETS[language].spellings, ensure_ascii=False)
