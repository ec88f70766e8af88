from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _

from words.alphabets import ALPHABETS
from words.definitions import meanings

register = template.Library()

_PARTS = {"n": _("noun"), "v": _("verb"), "a": _("adjective"), "r": _("adverb"), "-": ""}


@register.inclusion_tag("words/definition.html")
def definition(text: str, most: int = 4) -> dict[str, Any]:
    """What an English word means, under at most `most` headings."""
    word = "".join(ALPHABETS["en"].spell(text) or ())
    return {"word": word, "meanings": [(_PARTS[each.part], each) for each in meanings(word)[:most]]}
