"""A game's chat as one of its players sees it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from core.http.fragments import fingerprint
from core.prepared import prepared
from games.models import ChatMessage, Seat
from games.queries.chat import MAX_LENGTH, MOST_A_MINUTE, why_silent
from players.queries.blocks import blocked_by
from players.rules.faces import Face


@dataclass(frozen=True, slots=True)
class Line:
    id: int
    name: str
    mine: bool
    text: str
    sent_at: datetime


@dataclass(frozen=True, slots=True)
class ChatView:
    game_id: int
    opponent: Face
    has_profile: bool
    can_report: bool
    blocked: bool  # by the viewer
    lines: list[Line]
    unread: int
    muted: bool
    silent: str  # why the viewer cannot write
    most_characters: int = MAX_LENGTH
    most_a_minute: int = MOST_A_MINUTE

    @property
    def seen(self) -> int:
        return self.lines[-1].id if self.lines else 0

    @property
    def version(self) -> str:
        return fingerprint(
            self.seen,
            len(self.lines),
            self.unread,
            self.muted,
            self.silent,
            self.has_profile,
            self.blocked,
        )


def chat_view(seat: Seat) -> ChatView:
    names = {one.player_id: one.player.face.label for one in seat.game.pair}
    messages = _messages(seat.game_id, seat.player_id if seat.muted else None)
    silent = why_silent(seat)
    return ChatView(
        game_id=seat.game_id,
        opponent=seat.other.player.face,
        has_profile=seat.other.player.is_active and not seat.other.player.is_bot,
        can_report=not seat.other.player.deleted_at,
        blocked=bool(silent) and blocked_by(seat.player).filter(pk=seat.other.player_id).exists(),
        lines=[
            Line(pk, names[sender], sender == seat.player_id, text, sent_at)
            for pk, sender, text, sent_at in messages
        ],
        unread=seat.unread,
        muted=seat.muted,
        silent=silent,
    )


@prepared
def _messages(game_id: int, only_from: int | None) -> QuerySet[ChatMessage, Any]:
    messages = ChatMessage.objects.filter(game=game_id)
    if only_from is not None:
        messages = messages.filter(sender=only_from)
    return messages.values_list("pk", "sender", "text", "sent_at")
