"""Wordfeud's ratings and results."""

from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from core.api.paging import Page, Paging
from core.api.shapes import Reply
from games import models
from games.display.ratings import standings
from players.api.people import GROUP, Person, circle_in
from players.http.requests import player_of
from words.models import LANGUAGES

router = Router(tags=["Players"])


class Rating(Reply):
    language: str
    pool: models.Pool
    points: int
    is_provisional: bool
    wins: int
    losses: int
    draws: int


class Tally(Reply):
    wins: int
    losses: int
    draws: int


class WordfeudCareer(Reply):
    tally: Tally
    """Against people."""
    against_bots: Tally
    """The computer's levels."""
    against_bot_accounts: Tally
    average: int | None
    """Of the games that were played out."""
    best_word: str
    best_points: int
    bingos: int


class Standing(Reply):
    rank: int | None
    """Null for a player with no rating here."""
    player: Person
    rating: Rating | None


class StandingFilters(Paging):
    language: str = Field("en", pattern=f"^({'|'.join(LANGUAGES)})$")
    """That of the tiles, such as `en`."""
    pool: Literal["daily", "live"] = "daily"
    group: int | None = GROUP


@router.get("/leaderboards/wordfeud", response=Page[Standing], summary="Wordfeud leaderboard")
def wordfeud_leaderboard(request: HttpRequest, filters: Query[StandingFilters]) -> Page[Standing]:
    """Me and my friends, or one of my groups, by rating. Bots are left out."""
    viewer = player_of(request)
    table = standings(viewer, circle_in(viewer, filters.group), filters.language, filters.pool)
    page, after = filters.of_ranking(table.rows)
    items = [
        Standing(rank=row.rank, player=Person.of(row.player), rating=row.rating) for row in page
    ]
    return Page[Standing](items=items, next=after)
