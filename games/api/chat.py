"""A game's chat, for its two players."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from core.api.paging import Page, Paging
from core.api.shapes import Body, Reply
from games.api.games import own_seat
from games.display.chat import Line, chat_view
from games.models import Seat
from games.queries.chat import MAX_LENGTH
from games.services import chat
from players.api.people import Person

router = Router(tags=["Chat"])


class Message(Reply):
    id: int
    name: str
    """The sender's unique name."""
    bot: bool
    """Whether the sender is one."""
    mine: bool
    text: str
    sent_at: datetime


class NewMessage(Body):
    text: str = Field(description=f"At most {MAX_LENGTH} characters.", examples=["Good luck"])
    seen: int | None = Field(None, ge=0)
    """The id of the last message that I have, or 0. With it, a repeat is dropped."""


class Seen(Body):
    seen: int = Field(ge=0)
    """The id of the last message that I have read."""


@router.get("/games/{int:game_id}/chat", response=Page[Message], summary="Read the chat")
def messages(request: HttpRequest, game_id: int, paging: Query[Paging]) -> Page[Message]:
    """The oldest first. A message's id serves as the `cursor` for those after it."""
    seat = own_seat(request, game_id)
    later = [line for line in chat_view(seat).lines if line.id > int(paging.cursor or 0)]
    page = [_message(line, seat) for line in later[: paging.limit]]
    return Page[Message](items=page, next=str(page[-1].id) if len(later) > len(page) else None)


@router.post("/games/{int:game_id}/chat", response=Message, summary="Write a message")
def write(request: HttpRequest, game_id: int, message: NewMessage) -> Message:
    """The reply is my latest message."""
    seat = own_seat(request, game_id)
    chat.send_message(seat, message.text, message.seen)
    return _message([line for line in chat_view(seat).lines if line.mine][-1], seat)


@router.post("/games/{int:game_id}/chat/read", response={204: None}, summary="Mark it read")
def mark_read(request: HttpRequest, game_id: int, read: Seen) -> HttpResponse:
    chat.mark_read(own_seat(request, game_id), read.seen)
    return HttpResponse(status=204)


def _message(line: Line, seat: Seat) -> Message:
    sender = Person.of((seat if line.mine else seat.other).player)
    return Message(
        id=line.id,
        name=sender.name,
        bot=sender.bot,
        mine=line.mine,
        text=line.text,
        sent_at=line.sent_at,
    )
