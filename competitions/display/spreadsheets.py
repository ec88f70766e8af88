"""Tables and results as CSV. The headings and codes are for programs, so they stay in English."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from competitions.display.meetings import meetings_of
from competitions.models import Division, Place
from competitions.queries.tables import table_of

Cells = Iterable[str | int | None]

_MOVES: dict[int, str] = {Place.Move.UP: "up", Place.Move.DOWN: "down"}
_FORMULA = re.compile(r'(^|[;\t\r\n])([ "]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def table_rows(divisions: Iterable[Division]) -> Iterator[Cells]:
    yield [
        "tier",
        "division",
        "rank",
        "player",
        "played",
        "won",
        "drawn",
        "lost",
        "points",
        "spread",
        "withdrawn",
        "move",
    ]
    for division in divisions:
        standing = table_of(division)
        for row in standing.rows:
            place = standing.places[row.player]
            yield (
                *(division.tier, division.number, row.rank, place.player.marked_name),
                *(row.played, row.wins, row.draws, row.losses, row.points, row.spread),
                *("yes" if place.withdrawn else "", _MOVES.get(place.move)),
            )


def result_rows(divisions: Iterable[Division]) -> Iterator[Cells]:
    columns = ("", "_score", "_points")
    of_sides = [f"{side}{column}" for side in ("first", "second") for column in columns]
    yield ["tier", "division", "round", *of_sides, "first_margin", "ending", "correction"]
    for division in divisions:
        for meeting in meetings_of(table_of(division)):
            sides = [cell for one in meeting.sides for cell in (one.name, one.score, one.points)]
            yield (
                *(division.tier, division.number, meeting.round),
                *(sides + [None] * (len(of_sides) - len(sides))),
                None if meeting.is_running else meeting.sides[0].margin,
                "bye" if meeting.is_bye else meeting.ended or "running",
                meeting.reason,
            )


def as_csv(rows: Iterable[Cells]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str | int | None) -> str | int | None:
    """Text that no spreadsheet takes for a formula, even one that splits it at ; or a tab."""
    return _FORMULA.sub(r"\1'\2", cell) if isinstance(cell, str) else cell
