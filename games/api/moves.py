"""Taking a turn. Each reply is the game as it then stands."""

import unicodedata
from typing import Annotated

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from core.api.refusals import refusal_reply
from core.api.shapes import Body
from core.http.arrival import arrival_of
from core.limits import TooFast
from core.refusals import Refused
from games import models
from games.api.games import own_seat
from games.api.states import Conflict, Game, Placement, state_of
from games.rules.tiles import RACK_SIZE
from games.rules.turns import Action, Pass, Play, Resign, Swap
from games.services import attending, turns
from players.http.requests import player_of

router = Router(tags=["Moves"])

_REPLIES = {200: Game, 409: Conflict}


class Turn(Body):
    step: int = Field(ge=0)
    """The game's `step` that the move was chosen at. So a repeat changes nothing."""


class PlayTurn(Turn):
    tiles: list[Placement] = Field(max_length=RACK_SIZE)
    """Only the new ones."""


class SwapTurn(Turn):
    tiles: list[Annotated[str, Field(min_length=1, max_length=2)]] = Field(max_length=RACK_SIZE)
    """From my rack, with `?` for a blank."""


@router.post("/games/{int:game_id}/play", response=_REPLIES, summary="Play tiles")
def play(request: HttpRequest, game_id: int, turn: PlayTurn) -> Game | HttpResponse:
    """A play that the rules refuse gets 422, and costs no turn."""
    return _take(request, game_id, Play(tuple(tile.read() for tile in turn.tiles)), turn.step)


@router.post("/games/{int:game_id}/swap", response=_REPLIES, summary="Swap tiles")
def swap(request: HttpRequest, game_id: int, turn: SwapTurn) -> Game | HttpResponse:
    """While the bag holds at least seven."""
    tiles = tuple(unicodedata.normalize("NFC", tile).upper() for tile in turn.tiles)
    return _take(request, game_id, Swap(tiles), turn.step)


@router.post("/games/{int:game_id}/pass", response=_REPLIES, summary="Pass")
def pass_turn(request: HttpRequest, game_id: int, turn: Turn) -> Game | HttpResponse:
    return _take(request, game_id, Pass(), turn.step)


@router.post("/games/{int:game_id}/resign", response=Game, summary="Resign")
def resign(request: HttpRequest, game_id: int) -> Game | HttpResponse:
    """Whoever is to move. A live game that has not begun is called off."""
    return _take(request, game_id, Resign(), None)


@router.post("/games/{int:game_id}/here", response={204: None}, summary="Be at a live game")
def here(request: HttpRequest, game_id: int) -> HttpResponse:
    """Counts for six seconds. A live game begins when both players are there at once."""
    attending.at_game(own_seat(request, game_id))
    return HttpResponse(status=204)


def _take(
    request: HttpRequest, game_id: int, action: Action, step: int | None
) -> Game | HttpResponse:
    try:
        seat = turns.submit(game_id, player_of(request), action, step, arrival_of(request)).seat
    except models.Game.DoesNotExist:
        raise Http404 from None
    except TooFast:
        raise
    except Refused as refusal:
        seat = own_seat(request, game_id)
        # A game that has ended has moved on too, though the refusal has a code of its own.
        if refusal.status != 409 and step in (None, seat.game.step):
            raise
        return refusal_reply(refusal, 409, game=state_of(seat.game, seat).model_dump())
    return state_of(seat.game, seat)
