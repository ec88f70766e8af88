"""A long table in pages, each of which also holds the viewer's own row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

ROWS = 50
_Row = TypeVar("_Row")


@dataclass(frozen=True, slots=True)
class Page(Generic[_Row]):
    rows: list[_Row]  # in the table's order
    number: int
    pages: int
    elsewhere: _Row | None  # the viewer's row, if it belongs to another page


def page_of(rows: Sequence[_Row], number: int, is_own: Callable[[_Row], bool]) -> Page[_Row]:
    """A number that is out of range gives the nearest page."""
    pages = max(1, -(-len(rows) // ROWS))
    number = min(max(number, 1), pages)
    shown, elsewhere = [], None
    for index, row in enumerate(rows):
        if index // ROWS + 1 == number:
            shown.append(row)
        elif is_own(row):
            shown.append(elsewhere := row)
    return Page(shown, number, pages, elsewhere)
