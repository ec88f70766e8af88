"""Listing, reading and starting games."""

from typing import Literal

from django.http import Http404, HttpRequest
from ninja import Query, Router
from pydantic import Field

from core.api.paging import Page, Paging
from core.api.refusals import check_form
from games import models
from games.api.states import Game, GameSummary, own_state, summary_fields
from games.api.terms import FullWish
from games.display.audience import watchable_by
from games.engine.levels import Level
from games.forms import BotGameForm
from games.services.bots import start_bot_game
from games.services.seats import seat_in
from games.services.turns import settle_games_of, up_to_date
from players.http.requests import player_of

router = Router(tags=["Games"])


class GameFilters(Paging):
    status: Literal["all", "running", "finished"] = "all"


class ComputerWish(FullWish):
    level: int = Field(ge=int(min(Level)), le=int(max(Level)))
    """From the weakest to the strongest: 1, 5, 2, 6, 7, 8, 3 and 4."""


def own_seat(request: HttpRequest, game_id: int) -> models.Seat:
    if not (seat := seat_in(game_id, player_of(request))):
        raise Http404
    return seat


@router.get("/games", response=Page[GameSummary], summary="My games")
def games(request: HttpRequest, filters: Query[GameFilters]) -> Page[GameSummary]:
    """The newest first."""
    player = player_of(request)
    settle_games_of(player)
    seats = models.Seat.objects.filter(player=player)
    chosen = {
        "all": seats,
        "running": seats.filter(result=""),
        "finished": seats.exclude(result=""),
    }
    own = models.Game.objects.filter(pk__in=chosen[filters.status].values("game"))
    own = own.select_related("edition__dictionary").defer("board", "bag", "seed").with_seats()
    page, after = filters.of_rows(own, "-pk")
    items = [GameSummary(**summary_fields(one, one.seat_of(player))) for one in up_to_date(page)]
    return Page[GameSummary](items=items, next=after)


@router.get("/games/{int:game_id}", response=Game, summary="One game")
def game(request: HttpRequest, game_id: int) -> Game:
    """One of mine, or one that I may watch."""
    player = player_of(request)
    if seat := seat_in(game_id, player):
        return own_state(seat.game, player)
    if watched := up_to_date(list(watchable_by(player).filter(pk=game_id))):
        return own_state(watched[0], player)
    raise Http404


@router.post("/games/computer", response=Game, summary="Play the computer")
def play_computer(request: HttpRequest, wish: ComputerWish) -> Game:
    """I move first. A repeat within a minute gives the same game, until it has a move."""
    player = player_of(request)
    check_form(form := BotGameForm(player, wish.as_form()))
    return own_state(start_bot_game(player, form.cleaned_data["level"], form.terms), player)
