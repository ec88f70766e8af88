"""Ratings as a line chart of one player's history, and as a table of several players."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext as _

from core.numbers import shared_ranks
from core.prepared import prepared
from games.models import Pool, Rating, RatingChange
from players.models import Player
from words.models import LANGUAGES

_MOST_POINTS = 300
_LEFT, _RIGHT, _TOP, _BASE = 40, 334, 8, 122  # within the picture's 340 by 146
_ROUND_TO = 50


@dataclass(frozen=True, slots=True)
class Chart:
    language: str
    rating: Rating
    line: str  # an SVG polyline's points
    end: tuple[int, int]
    levels: list[tuple[int, int]]  # a rating and its y
    first: int
    lowest: int
    highest: int
    since: datetime
    until: datetime


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int | None
    player: Player
    rating: Rating | None


@dataclass(frozen=True, slots=True)
class Standings:
    languages: dict[str, str]  # those that any of the players is rated in, by code
    language: str
    pool: str
    rows: list[Standing]


def rating_charts(player: Player) -> list[Chart]:
    """One for each rating, the most played first, with a point for each of its latest games."""
    ratings = sorted(_ratings(player), key=lambda rating: -rating.games)
    changes = _latest_changes(player)
    return [
        _chart(rating, history)
        for rating in ratings
        if (
            history := [
                it for it in changes if (it.language, it.pool) == (rating.language, rating.pool)
            ]
        )
    ]


@prepared
def _ratings(player: Player) -> QuerySet[Rating]:
    return Rating.objects.filter(player=player)


@prepared
def _latest_changes(player: Player) -> QuerySet[RatingChange]:
    age = Window(RowNumber(), partition_by=[F("language"), F("pool")], order_by="-pk")
    changes = RatingChange.objects.filter(player=player)
    return changes.alias(age=age).filter(age__lte=_MOST_POINTS).order_by("pk")


def _chart(rating: Rating, history: Sequence[RatingChange]) -> Chart:
    values = [history[0].before, *(change.after for change in history)]
    bottom = (min(values) - 1) // _ROUND_TO * _ROUND_TO
    top = (max(values) // _ROUND_TO + 1) * _ROUND_TO

    def y_of(value: int) -> int:
        return _BASE - round((value - bottom) / (top - bottom) * (_BASE - _TOP))

    points = [
        (_LEFT + round(index / len(history) * (_RIGHT - _LEFT)), y_of(value))
        for index, value in enumerate(values)
    ]
    language, live = str(LANGUAGES[rating.language]), rating.pool == Pool.LIVE
    return Chart(
        language=_("%(language)s, live") % {"language": language} if live else language,
        rating=rating,
        line=" ".join(f"{x},{y}" for x, y in points),
        end=points[-1],
        levels=[(value, y_of(value)) for value in (bottom, (bottom + top) // 2, top)],
        first=values[0],
        lowest=min(values),
        highest=max(values),
        since=history[0].at,
        until=history[-1].at,
    )


def standings(
    viewer: Player, players: Sequence[Player], language: str = "", pool: str = ""
) -> Standings:
    """`players` by rating; equal ones share a rank. By default, in the viewer's usual language."""
    ratings = list(Rating.objects.filter(player__in=players))
    if language not in LANGUAGES:
        usual = max(ratings, key=lambda one: (one.player_id == viewer.pk, one.games), default=None)
        language = usual.language if usual else "en"
    pool = Pool.LIVE if pool == Pool.LIVE else Pool.DAILY
    rated = {one.player_id: one for one in ratings if (one.language, one.pool) == (language, pool)}
    ranks = shared_ranks(rating.points for rating in rated.values())
    rows = [
        Standing(ranks[rating.points] if (rating := rated.get(one.pk)) else None, one, rating)
        for one in players
    ]
    rows.sort(key=lambda row: (row.rank or len(players) + 1, row.player.name.lower()))
    codes = {language, *(rating.language for rating in ratings)}
    languages = {code: str(name) for code, name in LANGUAGES.items() if code in codes}
    return Standings(languages, language, pool, rows)
