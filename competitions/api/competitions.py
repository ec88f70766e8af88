"""Leagues and tournaments, their seasons, and taking part."""

from datetime import datetime
from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router

from competitions import models
from competitions.display import overview
from competitions.models.season import Stage
from competitions.services import entries
from competitions.services.running import catch_up
from competitions.views.finding import find_competition, find_season, visible
from core.api.paging import Page, Paging
from core.api.shapes import Reply, one_of
from players.http.requests import player_of

router = Router(tags=["Competitions"])

_ONE = "/competitions/{int:competition_id}"


class CompetitionSummary(Reply):
    id: int
    name: str
    kind: str = one_of(models.Competition.Kind)
    group_id: int | None
    """Null for the site's own."""
    dictionary_id: str
    random_board: bool
    clock: str
    admits_bots: bool
    starts_at: datetime | None
    """When the next season is due, if that is set."""
    ended_at: datetime | None


class Season(Reply):
    """A tournament has one, of one division."""

    number: int
    stage: Stage
    started_at: datetime
    ends_at: datetime | None
    round: int
    """The latest that has been paired."""
    rounds: int


class Part(Reply):
    entered: bool
    can_enter: bool
    checked_in: bool
    is_playing: bool
    division_id: int | None
    """Mine, in the latest season."""


class Competition(CompetitionSummary):
    season: Season | None
    """The latest."""
    my_part: Part


class Division(Reply):
    id: int
    name: str
    tier: int
    """1 is the top."""
    stage: Stage


class CompetitionFilters(Paging):
    status: Literal["all", "unfinished", "finished"] = "all"


@router.get("/competitions", response=Page[CompetitionSummary], summary="Competitions")
def competitions(
    request: HttpRequest, filters: Query[CompetitionFilters]
) -> Page[CompetitionSummary]:
    """The site's own and those of my groups, the newest first."""
    seen = visible(request)
    chosen = {"all": seen, "unfinished": seen.unfinished(), "finished": seen.exclude(ended_at=None)}
    page, after = filters.of_rows(chosen[filters.status], "-pk")
    return Page[CompetitionSummary](items=page, next=after)


@router.get(_ONE, response=Competition, summary="One competition")
def competition(request: HttpRequest, competition_id: int) -> Competition:
    found = find_competition(request, competition_id)
    catch_up(found)
    season = found.latest_season()
    return Competition(
        **dict(CompetitionSummary.model_validate(found)),
        season=season,
        my_part=overview.part_of(player_of(request), found, season),
    )


@router.get(f"{_ONE}/seasons", response=Page[Season], summary="Its seasons")
def seasons(request: HttpRequest, competition_id: int, paging: Query[Paging]) -> Page[Season]:
    """The newest first."""
    page, after = paging.of_rows(find_competition(request, competition_id).seasons.all(), "-number")
    return Page[Season](items=page, next=after)


@router.get(
    _ONE + "/seasons/{int:number}/divisions",
    response=Page[Division],
    summary="A season's divisions",
)
def divisions(
    request: HttpRequest, competition_id: int, number: int, paging: Query[Paging]
) -> Page[Division]:
    page, after = paging.of_rows(
        find_season(request, competition_id, number).divisions.defer("drawn")
    )
    return Page[Division](items=page, next=after)


@router.post(f"{_ONE}/enter", response=Competition, summary="Enter")
def enter(request: HttpRequest, competition_id: int) -> Competition:
    entries.enter(player_of(request), find_competition(request, competition_id))
    return competition(request, competition_id)


@router.post(f"{_ONE}/check-in", response=Competition, summary="Check in")
def check_in(request: HttpRequest, competition_id: int) -> Competition:
    """A live tournament pairs only those who have."""
    entries.check_in(player_of(request), find_competition(request, competition_id))
    return competition(request, competition_id)


@router.post(f"{_ONE}/withdraw", response=Competition, summary="Withdraw from it")
def leave(request: HttpRequest, competition_id: int) -> Competition:
    """My running games in it are forfeited."""
    entries.withdraw(player_of(request), find_competition(request, competition_id))
    return competition(request, competition_id)
