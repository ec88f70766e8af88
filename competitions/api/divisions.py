"""A division's table and results."""

from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router

from competitions.display.division import DivisionView, Line, division_view
from competitions.display.meetings import Meeting
from competitions.rules.tables import Ended
from competitions.services.running import catch_up
from competitions.views.finding import find_division
from core.api.paging import Page, Paging
from core.api.shapes import Reply
from players.api.people import Person

router = Router(tags=["Competitions"])


class TableRow(Reply):
    rank: int
    player: Person
    played: int
    wins: int
    """Byes too."""
    draws: int
    losses: int
    points: int
    spread: int
    withdrawn: bool
    zone: Literal["up", "maybe-up", "maybe-down", "down"] | None
    """Where this place leads, or once the season is over, where it led."""


class ResultSide(Reply):
    player: Person
    score: int
    points: int | None
    """For the table. Null while the game runs."""
    margin: int


class Result(Reply):
    id: int
    round: int
    sides: list[ResultSide]
    """One for a bye."""
    game: int | None
    """Its id, for `/games/{game_id}`."""
    ended: Ended | None
    """Null for a bye, and while the game runs."""
    correction: str
    """An organiser's reason for a result that is not the game's."""


@router.get("/divisions/{int:division_id}/table", response=Page[TableRow], summary="A table")
def table(request: HttpRequest, division_id: int, paging: Query[Paging]) -> Page[TableRow]:
    """As it stands."""
    page, after = paging.of_ranking(_view(request, division_id).lines)
    return Page[TableRow](items=[_row(line) for line in page], next=after)


@router.get("/divisions/{int:division_id}/results", response=Page[Result], summary="Its results")
def results(request: HttpRequest, division_id: int, paging: Query[Paging]) -> Page[Result]:
    """By round, with the games that still run."""
    page, after = paging.of_ranking(_view(request, division_id).meetings)
    return Page[Result](items=[_result(meeting) for meeting in page], next=after)


def _view(request: HttpRequest, division_id: int) -> DivisionView:
    division = find_division(request, division_id)
    catch_up(division.season.competition, division)
    return division_view(division, request.user.pk)


def _row(line: Line) -> TableRow:
    figures = ("rank", "played", "wins", "draws", "losses", "points", "spread")
    return TableRow(
        **{name: getattr(line.row, name) for name in figures},
        player=Person.of(line.face),
        withdrawn=line.withdrawn,
        zone=line.zone or None,
    )


def _result(meeting: Meeting) -> Result:
    sides = [
        ResultSide(
            player=Person.of(one.face), score=one.score, points=one.points, margin=one.margin
        )
        for one in meeting.sides
    ]
    return Result(
        id=meeting.id,
        round=meeting.round,
        sides=sides,
        game=meeting.game_id,
        ended=meeting.ended,
        correction=meeting.reason,
    )
