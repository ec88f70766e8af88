"""Many ids in one lookup."""

from collections.abc import Iterable

from django.db.models.expressions import RawSQL


def listed(ids: Iterable[int]) -> RawSQL:
    """`ids` for an `__in` lookup, as one piece of SQL.

    Given a list, Django and the driver take longer over each value than the database does.
    """
    return RawSQL(",".join(f"{one:d}" for one in ids) or "NULL", ())
