"""Dates as spreadsheets spell them, without ever guessing between day and month."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from enum import StrEnum

from dateutil import parser

from puzzles.curation.month_names import in_english

# Anything outside is a slip of the finger.
FIRST_DATE = date(2000, 1, 1)
LAST_DATE = date(2099, 12, 31)

_LONGEST = 60
_SERIAL_EPOCH = date(1899, 12, 30)
_TIME = re.compile(r"[T, ]+\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([AP]M)? ?(Z|UTC|[+-]\d\d:?\d\d)?$")
_NUMBERS = re.compile(r"(\d{1,4}) ?([-/. ]) ?(\d{1,2}) ?[-/. ] ?(\d{1,4})\.?", re.ASCII)


class Order(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


class AmbiguousOrder(Exception):
    """The cell at `index` is a different date in each of the orders that fit the whole column."""

    def __init__(self, index: int, readings: dict[Order, date]) -> None:
        super().__init__(index, readings)
        self.index = index
        self.readings = readings


def read_column(cells: Sequence[str], order: Order | None = None) -> list[date | None]:
    """The date in each cell, or None. One order holds for all, so 25/12/2026 settles 01/02/2027."""
    columns = {each: [read_date(cell, each) for cell in cells] for each in Order}
    if order:
        return columns[order]
    fewest = min(column.count(None) for column in columns.values())
    fitting = {each: column for each, column in columns.items() if column.count(None) == fewest}
    for index in range(len(cells)):
        readings = {each: day for each, column in fitting.items() if (day := column[index])}
        if len(set(readings.values())) > 1:
            raise AmbiguousOrder(index, readings)
    return next(iter(fitting.values()))


def read_date(cell: str, order: Order) -> date | None:
    """`order` matters only where the spelling leaves it open."""
    if len(cell) > _LONGEST:
        return None
    try:
        day = _parse(in_english(_TIME.sub("", cell.upper())).lstrip(" ,"), order)
    except (ValueError, OverflowError):
        return None
    return day if day and FIRST_DATE <= day <= LAST_DATE else None


def _parse(text: str, order: Order) -> date | None:
    if serial := re.fullmatch(r"(\d{5})([.,]0+)?", text):  # a date cell formatted as a number
        return _SERIAL_EPOCH + timedelta(int(serial[1]))
    if re.fullmatch(r"\d{8}", text):
        return date.fromisoformat(text)
    if numbers := _NUMBERS.fullmatch(text):
        first, separator, second, third = numbers.groups()
        if len(first) == 4:
            order = Order.YMD
        elif order is Order.YMD and (separator != "-" or len(third) != 2):
            return None  # nobody's spreadsheet means 2025 by 25/12/26
        parts = dict(zip(order.value, map(int, (first, second, third)), strict=True))
        return date(parts["y"] + 2000 * (parts["y"] < 100), parts["m"], parts["d"])
    if not re.search("[A-Z]{3}", text):
        return None
    # dateutil takes missing parts from its default, so two defaults show whether any were missing.
    found = {
        parser.parse(text, default=datetime.combine(default, datetime.min.time()), ignoretz=True)
        for default in (FIRST_DATE, LAST_DATE)
    }
    return found.pop().date() if len(found) == 1 else None
