"""Writing, reading and muting a game's chat.

Each write locks the game, so its messages are committed in the order of their ids.
"""

import unicodedata

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from core.limits import Limit
from core.refusals import Refused
from games.models import ChatMessage, Game, Report, Seat
from games.queries.chat import MAX_LENGTH, MOST_A_MINUTE, why_silent
from players.models import Player
from players.services.changes import bump
from players.services.suspension import check_active

MAX_MESSAGES = 500  # from one player in one game
_MESSAGES = Limit("chat", MOST_A_MINUTE, 60)

# These would turn the text around them about, and so disguise it.
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def send_message(seat: Seat, text: str, seen: int | None = None) -> None:
    """Write to the opponent. `seen` is the id of the last message on the sender's page.

    The same text again from a page that does not show the first is a retry, and is dropped.
    """
    if not (text := tidy(text)):
        raise Refused(_("Write a message first."), "empty_message")
    _MESSAGES.spend(seat.player_id)
    with transaction.atomic():
        _lock(seat)
        # As they stand now, so that no message slips past a block or outlives its account.
        for player in Player.objects.locked(seat.player_id, seat.other.player_id):
            (seat if player.pk == seat.player_id else seat.other).player = player
        check_active(seat.player)
        if reason := why_silent(seat):
            raise Refused(reason, "cannot_write")
        own = ChatMessage.objects.filter(game=seat.game_id, sender=seat.player_id)
        if seen is not None and own.filter(pk__gt=seen, text=text).exists():
            return
        if own.count() >= MAX_MESSAGES:
            raise Refused(
                _("You have sent %(count)d messages in this game, which is the most allowed."),
                "too_many_messages",
                count=MAX_MESSAGES,
            )
        message = ChatMessage.objects.create(game_id=seat.game_id, sender=seat.player, text=text)
        for report in Report.objects.filter(game=seat.game_id, verdict=Report.Verdict.WAITING):
            report.chat.append(message.as_copy())
            report.save(update_fields=["chat"])
        if Seat.objects.filter(pk=seat.other.pk, muted=False).update(unread=F("unread") + 1):
            bump(seat.player_id, seat.other.player_id)
        else:
            bump(seat.player_id)


def tidy(text: str) -> str:
    """`text` as one line, without control characters, or "" if none of it would show."""
    text = " ".join(text.split())
    if len(text) > MAX_LENGTH:
        raise Refused(
            _("That is %(length)d characters long, and the most allowed is %(most)d."),
            "too_long",
            length=len(text),
            most=MAX_LENGTH,
        )
    kept = "".join(
        character
        for character in text
        if unicodedata.category(character) not in ("Cc", "Cs")
        and unicodedata.bidirectional(character) not in _DIRECTION_MARKS
    )
    shows = any(unicodedata.category(character) not in ("Cf", "Zs") for character in kept)
    return kept.strip() if shows else ""


@transaction.atomic
def mark_read(seat: Seat, seen: int) -> None:
    """Leave unread only the opponent's messages after the one with the id `seen`."""
    _lock(seat)
    later = seat.game.chat.filter(pk__gt=seen).exclude(sender=seat.player_id).count()
    if Seat.objects.filter(pk=seat.pk, unread__gt=later).update(unread=later):
        seat.unread = later
        bump(seat.player_id)


@transaction.atomic
def set_muted(seat: Seat, muted: bool) -> None:
    """While muted, the opponent's messages are kept, but neither shown nor marked."""
    _lock(seat)
    seat.muted, seat.unread = muted, 0
    seat.save(update_fields=["muted", "unread"])
    bump(seat.player_id)


def _lock(seat: Seat) -> None:
    Game.objects.select_for_update(no_key=True).only("pk").get(pk=seat.game_id)
