"""Finished games, whole, one at a time or in bulk."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import AwareDatetime, Field

from core.api.shapes import Filters
from core.api.streams import streamed_as
from core.http.long_replies import Cut, Download
from games import models
from games.api.games import own_seat
from games.api.states import GameSummary, Move, rows_of, summary_fields
from games.display.gcg import write_gcg
from games.display.moves import move_lines
from games.services.exports import finished_games
from games.services.seats import check_over
from players.api.auth import token_of
from players.models import Player, Token
from players.services import tokens

router = Router(tags=["Games"])

_JSON_LINES, _TEXT = "application/x-ndjson", "text/plain"
_EARLIEST, _LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)


class RecordedMove(Move):
    swapped_tiles: list[str]
    made_at: datetime


class Record(GameSummary):
    """A finished game, which has no secrets any more."""

    layout: list[str]
    edition: int
    moves: list[RecordedMove]
    racks: list[list[str]]
    """By seat, the tiles that were left."""
    seed: str
    """In hexadecimal. Every draw follows from it."""


class ExportFilters(Filters):
    format: Literal["jsonl", "gcg"] = "jsonl"
    after: int = Field(0, ge=0)
    """Only games with a higher id, to go on with a download that broke off."""
    since: AwareDatetime | None = None
    """Only games that ended then or later, to bring a copy up to date."""


@router.get(
    "/games/export",
    response=Record,
    summary="Export my games",
    openapi_extra=streamed_as(_JSON_LINES, _TEXT),
)
def export(request: HttpRequest, filters: Query[ExportFilters]) -> Download:
    """All that have finished, by id: as JSON lines, or as GCG with an empty line after each."""
    token = token_of(request)
    since = filters.since and min(max(filters.since, _EARLIEST), _LATEST)
    batches = finished_games(token.player, filters.after, since)
    if filters.format == "gcg":
        pieces = _pieces(token, batches, write_gcg)
        return Download(pieces, f"{_TEXT}; charset=utf-8", "wordfeud-games.gcg")
    pieces = _pieces(token, batches, lambda game: _record(game, token.player).model_dump_json())
    return Download(pieces, _JSON_LINES, "wordfeud-games.jsonl")


@router.get(
    "/games/{int:game_id}/gcg",
    response=str,
    summary="One game as GCG",
    openapi_extra=streamed_as(_TEXT),
)
def gcg(request: HttpRequest, game_id: int) -> HttpResponse:
    """One of mine, once it has ended."""
    check_over(game := own_seat(request, game_id).game)
    return HttpResponse(write_gcg(game), content_type=f"{_TEXT}; charset=utf-8")


def _pieces(
    token: Token, batches: Iterator[list[models.Game]], write: Callable[[models.Game], str]
) -> Iterator[str]:
    for games in batches:
        if not tokens.still_holds(token):
            raise Cut
        yield "".join(f"{write(game)}\n" for game in games)


def _record(game: models.Game, player: Player) -> Record:
    moves, tiles = list(game.moves.all()), game.tiles
    return Record(
        **summary_fields(game, game.seat_of(player)),
        layout=rows_of(game.layout),
        edition=game.edition_id,
        moves=[
            RecordedMove(
                **Move.fields_of(line, tiles),
                swapped_tiles=move.tiles if line.swapped else [],
                made_at=move.made_at,
            )
            for move, line in zip(moves, move_lines(game, moves), strict=True)
        ],
        racks=[seat.rack for seat in game.pair],
        seed=bytes(game.seed).hex(),
    )
