"""Declaring an account a bot, and the bots' ladder."""

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from core.api.paging import Page, Paging
from core.api.shapes import Reply
from games.api.ratings import Rating
from games.display.ladder import ladder_in
from games.services.bots import NAMES
from players.api.me import Me, me
from players.api.people import Person
from players.http.requests import player_of
from words.models import LANGUAGES
from wordsite.services.declaring import declare_bot

router = Router(tags=["Bots"])


class Rung(Reply):
    rank: int
    player: Person
    points: int
    rating: Rating | None
    """Null for the computer, whose points are fixed."""
    level: int | None
    """The computer's, as `/games/computer` takes it."""


class LadderFilters(Paging):
    language: str = Field("en", pattern=f"^({'|'.join(LANGUAGES)})$")
    """That of the tiles, such as `en`."""


@router.post("/me/bot", response=Me, summary="Become a bot")
def become_bot(request: HttpRequest) -> Me:
    """For good. Only an account that has played nothing can. A repeat changes nothing."""
    declare_bot(player_of(request))
    return me(request)


@router.get("/leaderboards/bots", response=Page[Rung], summary="The bots' ladder")
def bot_ladder(request: HttpRequest, filters: Query[LadderFilters]) -> Page[Rung]:
    """Every bot that has a rating in that language, and the computer's levels."""
    page, after = filters.of_ranking(ladder_in(filters.language, NAMES))
    items = [
        Rung(
            rank=one.rank,
            player=Person.of(one.face),
            points=one.points,
            rating=one.rating,
            level=one.level,
        )
        for one in page
    ]
    return Page[Rung](items=items, next=after)
