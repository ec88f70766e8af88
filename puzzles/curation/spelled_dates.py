"""Dates as spreadsheets spell them, without ever guessing between day and month."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from enum import StrEnum
from functools import lru_cache

from words.lexicon.alphabets import ALPHABETS

# Anything outside is a slip of the finger.
FIRST_DATE = date(2000, 1, 1)
LAST_DATE = date(2099, 12, 31)

_LONGEST = 60
_SERIAL_EPOCH = date(1899, 12, 30)
_TIME = re.compile(r"[t, ]+\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([ap]\.?m\.?)? ?(z|utc|[+-]\d\d:?\d\d)?$")
# dateparser tries another order when the given one fails, so it gets no dates that are all numbers.
_WEEKDAY = r"(?:[^\W\d]+(?:-feira)?[., ]*(?:den )?)?"
_NUMBERS = re.compile(_WEEKDAY + r"(\d{1,4}) ?([-/. ]) ?(\d{1,2}) ?[-/. ] ?(\d{1,4})\.?")
_THE = re.compile(r"\bd\. ?(?=\d)")  # Danish, short for "den"
_NAMED_MONTH = re.compile(r"(\D*)(\d{1,4})(\D+)(\d{1,4})(\D*)")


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
    if order:
        return [read_date(cell, order, year_first=order is Order.YMD) for cell in cells]
    columns = {each: [read_date(cell, each) for cell in cells] for each in Order}
    fewest = min(column.count(None) for column in columns.values())
    fitting = {each: column for each, column in columns.items() if column.count(None) == fewest}
    for index in range(len(cells)):
        readings = {each: day for each, column in fitting.items() if (day := column[index])}
        if len(set(readings.values())) > 1:
            raise AmbiguousOrder(index, readings)
    return next(iter(fitting.values()))


def read_date(cell: str, order: Order, year_first: bool = False) -> date | None:
    """`order` matters only where the spelling leaves it open, and `year_first` for 27-Mar-20."""
    if len(cell) > _LONGEST:
        return None
    try:
        day = _parse(_THE.sub("", _TIME.sub("", cell.lower())), order, year_first)
    except ValueError:
        return None
    return day if day and FIRST_DATE <= day <= LAST_DATE else None


def _parse(text: str, order: Order, year_first: bool) -> date | None:
    if serial := re.fullmatch(r"(\d{5})([.,]\d+)?", text):  # a date cell formatted as a number
        return _SERIAL_EPOCH + timedelta(int(serial[1]))
    if re.fullmatch(r"\d{8}", text):
        return date.fromisoformat(text)
    if numbers := _NUMBERS.fullmatch(text):
        first, separator, second, third = numbers.groups()
        if len(first) == 4:
            order = Order.YMD
        elif order is Order.YMD and not year_first and (separator != "-" or len(third) != 2):
            return None  # nobody's spreadsheet means 2025 by 25/12/26
        parts = dict(zip(order.value, (first, second, third), strict=True))
        return _date(parts["y"], int(parts["m"]), parts["d"])
    if (named := _NAMED_MONTH.fullmatch(text)) and re.search(r"[^\W\d]{3}", text):
        before, first, between, second, after = named.groups()
        if len(first) == 4 or (year_first and len(second) < 4):
            return _date(first, _month(f"{before}2027{between}13{after}"), second)
        return _date(second, _month(f"{before}13{between}2027{after}"), first)
    return None


def _date(year: str, month: int, day: str) -> date | None:
    return date(int(year) + 2000 * (len(year) == 2), month, int(day)) if month else None


@lru_cache(maxsize=1000)
def _month(spelling: str) -> int:
    """The month in a spelling of the 13th in 2027, or 0 if no language knows it or two disagree.

    dateparser is slow, and with the numbers fixed a file has few different spellings to ask about.
    """
    from dateparser.date import DateDataParser

    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "SKIP_TOKENS": ["den"]}
    parsers = (DateDataParser([language], settings=settings) for language in ALPHABETS)
    days = (parser.get_date_data(spelling).date_obj for parser in parsers)
    months = {day.month for day in days if day and (day.day, day.year) == (13, 2027)}
    return months.pop() if len(months) == 1 else 0
