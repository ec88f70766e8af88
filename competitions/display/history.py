"""Past seasons, and a player's way through them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.urls import reverse

from competitions.models import Competition, Division, Place, Season
from competitions.models.season import Stage
from core.prepared import prepared
from players.models import Player

_STEPS_SHOWN = 12


@dataclass(frozen=True, slots=True)
class PastSeason:
    number: int
    ended_at: datetime | None
    champions: list[str]


@dataclass(frozen=True, slots=True)
class Step:
    """A player's season or tournament."""

    competition: str
    season: int | None  # None for a tournament
    division: str
    tier: int
    rank: int | None  # None while it runs
    is_title: bool
    url: str


@dataclass(frozen=True, slots=True)
class Climb:
    league: str
    url: str
    steps: list[Step]  # the earliest first

    @property
    def tiers(self) -> range:
        return range(min(s.tier for s in self.steps), max(s.tier for s in self.steps) + 1)


@dataclass(frozen=True, slots=True)
class Career:
    titles: list[Step]
    climbs: list[Climb]
    tournaments: list[Step]


def past_seasons(seasons: Iterable[Season]) -> list[PastSeason]:
    seasons, champions = list(seasons), defaultdict(list)
    titles = Place.objects.titles().filter(division__season__in=seasons).order_by("seed")
    for place in titles.select_related("player", "division"):
        champions[place.division.season_id].append(place.player.face.label)
    return [
        PastSeason(one.number, one.ends_at if one.is_over else None, champions[one.pk])
        for one in seasons
    ]


def with_places(divisions: Iterable[Division]) -> list[tuple[Division, list[Place]]]:
    """Each with its players, by rank once it has closed and by seed until then."""
    divisions, places = list(divisions), defaultdict(list)
    found = Place.objects.filter(division__in=divisions).select_related("player")
    for place in found.order_by("rank", "seed"):
        places[place.division_id].append(place)
    return [(division, places[division.pk]) for division in divisions]


def career_of(player: Player, viewer: Player) -> Career:
    """Only what `viewer` may see: a group's competitions are for its members."""
    steps = defaultdict(list)
    for place in _places(player, viewer):
        steps[place.division.season.competition].append(_step(place))
    every = [step for own in steps.values() for step in own]
    return Career(
        titles=[step for step in every if step.is_title],
        climbs=[
            Climb(one.name, one.get_absolute_url(), own[:_STEPS_SHOWN][::-1])
            for one, own in steps.items()
            if one.is_league
        ],
        tournaments=[step for step in every if step.season is None and step.rank][:_STEPS_SHOWN],
    )


@prepared
def _places(player: Player, viewer: Player) -> QuerySet[Place]:
    visible = Competition.objects.visible_to(viewer)
    places = Place.objects.filter(player=player, division__season__competition__in=visible)
    return places.select_related("division__season__competition").order_by("-division")


def _step(place: Place) -> Step:
    division, season = place.division, place.division.season
    is_league = season.competition.is_league
    rank = place.rank if division.stage == Stage.CLOSED else None
    return Step(
        competition=season.competition.name,
        season=season.number if is_league else None,
        division=division.name,
        tier=division.tier,
        rank=rank,
        is_title=rank == 1 and division.tier == 1 and not place.withdrawn,
        url=reverse("competitions:division", args=[division.pk]),
    )
