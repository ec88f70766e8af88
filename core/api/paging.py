"""Lists in pages. A cursor names the last row that was given, so new rows shift nothing."""

from collections.abc import Sequence
from typing import Annotated, Generic, TypeVar

from django.db.models import Model, QuerySet
from pydantic import Field

from core.api.shapes import Filters, Reply

_T = TypeVar("_T")
_M = TypeVar("_M", bound=Model)

Cursor = Annotated[str, Field(pattern=r"^[0-9]{0,18}$")]


class Paging(Filters):
    cursor: Cursor = ""
    """The `next` of the page before."""
    limit: int = Field(50, ge=1, le=100)
    """The most items on a page."""

    def of_rows(self, rows: QuerySet[_M], order: str = "pk") -> tuple[list[_M], str | None]:
        """One page and the next one's cursor. `order` is by a number that no two rows share."""
        column = order.removeprefix("-")
        if self.cursor:
            rows = rows.filter(**{f"{column}__{'gt' if column == order else 'lt'}": self.cursor})
        found = list(rows.order_by(order)[: self.limit + 1])
        page = found[: self.limit]
        return page, str(getattr(page[-1], column)) if len(found) > len(page) else None

    def of_ranking(self, rows: Sequence[_T]) -> tuple[Sequence[_T], str | None]:
        """The same for a list that is worked out afresh, where a row has only its place."""
        end = (start := int(self.cursor or 0)) + self.limit
        return rows[start:end], str(end) if end < len(rows) else None


class Page(Reply, Generic[_T]):
    items: list[_T]
    next: str | None
    """The `cursor` of the next page, or null on the last."""
