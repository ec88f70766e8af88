"""Who has a topic's page open now."""

from django.db.models import QuerySet
from django.utils import timezone

from players.models import Presence


def presences(topic: str) -> QuerySet[Presence]:
    return Presence.objects.filter(topic=topic, until__gt=timezone.now())


def present_at(topic: str) -> set[int]:
    return set(presences(topic).values_list("player", flat=True))
