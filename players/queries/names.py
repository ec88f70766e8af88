"""Names, for a query that loads no players."""

from django.db.models import Case, Value, When
from django.db.models.functions import Concat

from players.rules.faces import BOT_MARK


def marked_name_of(relation: str) -> Case:
    """The stored name of the player whom `relation` leads to, with a bot's mark."""
    name = f"{relation}__username"
    marked = When(**{f"{relation}__declared_bot": True}, then=Concat(name, Value(BOT_MARK)))
    return Case(marked, default=name)
