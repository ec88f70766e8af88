"""What someone who is not signed in is told of a competition's address."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _

from competitions.display.overview import facts_of
from competitions.models import Competition


@dataclass(frozen=True, slots=True)
class Poster:
    title: str
    description: str


def poster_at(route: str, pk: int | None) -> Poster:
    """Names only the site's own, and only where anyone could sign up and see them.

    A group's competition looks the same as one that does not exist.
    """
    own = Competition.objects.filter(group=None).select_related("dictionary")
    key = "seasons__divisions__pk" if "/divisions/" in route else "pk"
    if pk and settings.OPEN_SIGNUP and (competition := own.filter(**{key: pk}).first()):
        return Poster(competition.name, " · ".join(["Wordfeud", *facts_of(competition)]))
    return Poster(
        _("Wordfeud leagues and tournaments"),
        _("Play a season against others of your strength, or a tournament with your club."),
    )
