"""A game's chat as one of its players sees it."""

from dataclasses import dataclass
from datetime import datetime

from games.models import Seat
from games.services.chat import MAX_LENGTH, MESSAGES, why_silent
from players.fingerprints import fingerprint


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
    opponent: str
    has_profile: bool
    lines: list[Line]
    unread: int
    muted: bool
    silent: str  # why the viewer cannot write
    most_characters: int = MAX_LENGTH
    most_a_minute: int = MESSAGES.count

    @property
    def seen(self) -> int:
        return self.lines[-1].id if self.lines else 0

    @property
    def version(self) -> str:
        return fingerprint(self.seen, len(self.lines), self.unread, self.muted, self.silent)


def chat_view(seat: Seat) -> ChatView:
    names = {one.player_id: one.player.name for one in seat.game.pair}
    messages = seat.game.chat.filter(sender=seat.player_id) if seat.muted else seat.game.chat.all()
    return ChatView(
        game_id=seat.game_id,
        opponent=seat.other.player.name,
        has_profile=seat.other.player.is_active and not seat.other.player.is_bot,
        lines=[
            Line(pk, names[sender], sender == seat.player_id, text, sent_at)
            for pk, sender, text, sent_at in messages.values_list("pk", "sender", "text", "sent_at")
        ],
        unread=seat.unread,
        muted=seat.muted,
        silent=why_silent(seat),
    )
