"""A division's table and cross-table. Nothing here reads another division."""

from dataclasses import dataclass

from django.db.models import F
from django.utils.translation import gettext as _

from competitions.display.meetings import Meeting, Side, meetings_of
from competitions.display.prospects import prospect_in_words
from competitions.models import Competition, Division, Place
from competitions.models.season import Stage
from competitions.queries.tables import Table, table_of
from competitions.rules.tables import Row
from core.numbers import signed
from games.models import Seat
from players.rules.faces import Face

_MOVES: dict[int, str] = {Place.Move.UP: "up", Place.Move.DOWN: "down"}


@dataclass(frozen=True, slots=True)
class Cell:
    meeting: Meeting
    own: Side
    other: Side | None

    @property
    def url(self) -> str:
        return self.meeting.url

    @property
    def text(self) -> str:
        if not self.other:
            return _("Bye")
        return "•" if self.meeting.is_running else signed(self.own.margin)

    @property
    def told(self) -> str:
        if not (other := self.other):
            return ""
        scores = f"{self.own.name} {self.own.score} – {other.score} {other.name}"
        how = _("still being played") if self.meeting.is_running else self.meeting.ending
        return f"{scores}, {how}" if how else scores


@dataclass(frozen=True, slots=True)
class Line:
    row: Row
    face: Face
    has_profile: bool
    is_mine: bool
    withdrawn: bool
    corrected: bool
    zone: str  # "up", "maybe-up", "maybe-down", "down" or ""
    below_a_line: str  # "up" or "down", if that line runs above this row
    cells: list[Cell | None]

    @property
    def spread(self) -> str:
        return signed(self.row.spread)


@dataclass(frozen=True, slots=True)
class DivisionView:
    id: int
    name: str
    is_starting: bool
    is_final: bool  # whether the zones are what happened
    by_round: bool  # whether the cross-table's columns are rounds, not opponents
    columns: range
    lines: list[Line]
    meetings: list[Meeting]
    mine_to_play: list[Meeting]
    my_turns: list[int]  # those games in which the viewer is to move
    others_to_play: list[Meeting]
    my_bye: bool  # in a round that is still being played
    prospect: str

    @property
    def zones(self) -> set[str]:
        return {line.zone for line in self.lines}

    @property
    def corrections(self) -> list[Meeting]:
        return [meeting for meeting in self.meetings if meeting.reason]

    @property
    def champions(self) -> list[str]:
        return [line.face.label for line in self.lines if line.row.rank == 1 and not line.withdrawn]

    @property
    def latest_round(self) -> list[Meeting]:
        return [one for one in self.meetings if one.round == self.meetings[-1].round]


def division_view(division: Division, viewer_id: int | None) -> DivisionView:
    standing, season = table_of(division), division.season
    meetings, zones = meetings_of(standing), _zones(standing)
    by_round = season.competition.kind == Competition.Kind.SWISS
    columns = range(1, (season.round if by_round else len(standing.rows)) + 1)
    cells = _cells(standing, meetings, by_round)
    corrected = {side.player_id for one in meetings if one.reason for side in one.sides}
    lines = []
    for row, zone, above in zip(standing.rows, zones, ["", *zones], strict=False):
        place = standing.places[row.player]
        lines.append(
            Line(
                row,
                face=place.player.face,
                has_profile=place.player.is_active,
                is_mine=row.player == viewer_id,
                withdrawn=place.withdrawn,
                corrected=row.player in corrected,
                zone=zone,
                below_a_line=_line_between(above, zone),
                cells=[cells.get((row.player, column)) for column in columns],
            )
        )
    running = [meeting for meeting in meetings if meeting.is_running]
    mine = [meeting for meeting in running if meeting.involves(viewer_id)]
    return DivisionView(
        id=division.pk,
        name=division.name,
        is_starting=division.stage == Stage.STARTING,
        is_final=season.is_over,
        by_round=by_round,
        columns=columns,
        lines=lines,
        meetings=meetings,
        mine_to_play=mine,
        my_turns=_turns(viewer_id, mine),
        others_to_play=[one for one in running if not one.involves(viewer_id)],
        my_bye=bool(running)
        and any(
            one.is_bye and one.round == running[0].round and one.involves(viewer_id)
            for one in meetings
        ),
        prospect=prospect_in_words(standing, viewer_id),
    )


def _turns(viewer_id: int | None, mine: list[Meeting]) -> list[int]:
    seats = Seat.objects.filter(game__in=[meeting.game_id for meeting in mine], player=viewer_id)
    return sorted(seats.filter(number=F("game__to_move")).values_list("game", flat=True))


def _zones(standing: Table) -> list[str]:
    if standing.division.season.is_over:
        return [_MOVES.get(standing.places[row.player].move, "") for row in standing.rows]
    up, down = standing.zones
    top = ["up"] * up.sure + ["maybe-up"] * up.maybe
    bottom = ["maybe-down"] * down.maybe + ["down"] * down.sure
    return top + [""] * (len(standing.rows) - len(top) - len(bottom)) + bottom


def _line_between(above: str, below: str) -> str:
    if above == below:
        return ""
    return "up" if above == "up" else "down" if below == "down" else ""


def _cells(standing: Table, meetings: list[Meeting], by_round: bool) -> dict[tuple[int, int], Cell]:
    """By player and column."""
    positions = {row.player: number for number, row in enumerate(standing.rows, 1)}
    cells = {}
    for meeting in meetings:
        for own in meeting.sides:
            other = next((side for side in meeting.sides if side is not own), None)
            if by_round:
                cells[own.player_id, meeting.round] = Cell(meeting, own, other)
            elif other:
                cells[own.player_id, positions[other.player_id]] = Cell(meeting, own, other)
    return cells
