from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _

from games.engine.levels import Level
from games.services.bots import NAMES

register = template.Library()

_TEXTS = {
    Level.BEGINNER: (_("Beginner"), _("Knows only everyday words.")),
    Level.CASUAL: (_("Casual"), _("Knows familiar words, and overlooks some.")),
    Level.STRONG: (_("Strong"), _("Knows every word, and which tiles to keep.")),
    Level.EXPERT: (_("Expert"), _("Also thinks about your reply.")),
}


@register.inclusion_tag("games/opponents.html")
def computer_opponents() -> dict[str, Any]:
    """A button for each level, to go in a form that posts to `games:computer`."""
    return {"opponents": [(int(level), NAMES[level], *_TEXTS[level]) for level in Level]}
