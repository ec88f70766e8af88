"""Queries that are turned into SQL once, for the reads that pages make all day.

Building a QuerySet and its SQL takes several times as long as the database does to answer. Only
the SQL is kept: every call reads the database.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Expression, Func, QuerySet

_P = ParamSpec("_P")
_Row = TypeVar("_Row")
_Query = QuerySet[Any, Any]

_FIELDS: dict[type, "models.Field[Any, Any]"] = {
    int: models.BigIntegerField(),
    str: models.TextField(),
    date: models.DateField(),
    datetime: models.DateTimeField(),
}


class prepared(Generic[_P, _Row]):
    """Decorates a function that builds a QuerySet from its positional arguments and nothing else.

    The function runs once, on stand-ins. So it may not read the clock or the active language, and
    may only hand a number, text, date, time or model, or a list or set of them, to a lookup. Any
    other argument, such as a flag or an enum, is passed as it is, and each value has its own SQL.
    """

    def __init__(self, build: Callable[_P, QuerySet[Any, _Row]]) -> None:
        self._build: Callable[..., _Query] = build
        self._statement = lru_cache(maxsize=64)(self._compile)

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> list[_Row]:
        return self._run(_all, *args, **kwargs)

    def first(self, *args: _P.args, **kwargs: _P.kwargs) -> _Row | None:
        return next(iter(self._run(_first, *args, **kwargs)), None)

    def exists(self, *args: _P.args, **kwargs: _P.kwargs) -> bool:
        return bool(self._run(_any, *args, **kwargs))

    def count(self, *args: _P.args, **kwargs: _P.kwargs) -> int:
        return sum(self._run(_counted, *args, **kwargs))

    def _run(self, finish: Callable[[_Query], _Query], *args: Any) -> list[Any]:
        values: list[Any] = []
        shape = tuple(_stand_in(argument, values) for argument in args)
        if not all(map(_is_plain, values)):
            return list(finish(self._build(*args)))
        return self._statement(finish, shape).rows(values)

    def _compile(
        self, finish: Callable[[_Query], _Query], shape: tuple[Hashable, ...]
    ) -> "_Statement":
        stand_ins = [_Parameter(one) if isinstance(one, _Slots) else one for one in shape]
        statement, again = (_Statement(finish(self._build(*stand_ins))) for _ in range(2))
        if statement.parameters != again.parameters:
            raise TypeError(f"{self._build.__name__} reads something besides its arguments")
        if not {one.start for one in shape if isinstance(one, _Slots)} <= statement.slots:
            raise TypeError(f"{self._build.__name__} does not pass an argument on unchanged")
        return statement


def _all(query: _Query) -> _Query:
    return query


def _first(query: _Query) -> _Query:
    return (query if query.ordered else query.order_by("pk"))[:1]


def _any(query: _Query) -> _Query:
    return query.order_by().values_list(models.Value(1))[:1]


def _counted(query: _Query) -> _Query:
    if query.query.distinct or query.query.group_by:
        raise TypeError("Only plain rows can be counted")
    count = Func("pk", function="COUNT", output_field=models.IntegerField())
    return query.order_by().values_list(count, flat=True)


@dataclass(frozen=True, slots=True)
class _Slots:
    """Where an argument lies among a call's values."""

    kind: type
    start: int
    length: int | None  # of a list


@dataclass(frozen=True, slots=True)
class _Slot:
    kind: type
    index: int


def _stand_in(argument: object, values: list[Any]) -> Hashable:
    """What the SQL depends on. The rest of the argument is added to `values`."""
    start = len(values)
    if isinstance(argument, list | set):
        given = [_value_of(one) for one in argument] or [None]
        # Repeating the last makes a few lengths serve every list.
        length = 1 << (len(given) - 1).bit_length()
        values += given + given[-1:] * (length - len(given))
        return _Slots(type(given[0]), start, length)
    if type(value := _value_of(argument)) in _FIELDS or isinstance(argument, models.Model):
        values.append(value)
        return _Slots(type(value), start, None)
    return argument


def _value_of(argument: Any) -> Any:
    return argument.pk if isinstance(argument, models.Model) else argument


def _is_plain(value: Any) -> bool:
    """Django has answers of its own for an empty list, and a number that no column can hold."""
    return abs(value) < 2**63 if type(value) is int else type(value) in _FIELDS


class _Parameter(Expression):
    def __init__(self, slots: _Slots) -> None:
        super().__init__(output_field=_FIELDS[slots.kind])
        self.slots = slots

    def get_group_by_cols(self) -> list[Any]:
        return []

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        kind, start, length = self.slots.kind, self.slots.start, self.slots.length
        slots = [_Slot(kind, start + offset) for offset in range(length or 1)]
        return f"({', '.join(['%s'] * length)})" if length else "%s", slots


class _Statement:
    """A QuerySet with its SQL. Django still runs that, and makes the rows."""

    def __init__(self, query: _Query) -> None:
        self._query = query
        self._compiler: Any = query.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self.parameters = self._compiler.as_sql()
        columns = [column for column, *_ in self._compiler.select[: self._compiler.col_count]]
        converters = self._compiler.get_converters(columns)
        self._compiler.get_converters = lambda columns: converters
        self.slots = {one.index for one in self.parameters if isinstance(one, _Slot)}

    def rows(self, values: list[Any]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = tuple(
            _FIELDS[one.kind].get_db_prep_value(values[one.index], connection)
            if isinstance(one, _Slot)
            else one
            for one in self.parameters
        )
        # Threads share this statement, so each call gets a compiler and a query of its own.
        compiler = _but(
            self._compiler, connection=connection, as_sql=lambda: (self._sql, parameters)
        )
        query = _but(self._query.query, get_compiler=lambda using: compiler)
        return list(_but(self._query, _query=query))


def _but(original: Any, **changes: Any) -> Any:
    """A shallow copy. `copy` would run a QuerySet, and `all` takes as long as a small query."""
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__ | changes
    return twin
