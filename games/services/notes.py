"""Saving a player's private note, which their page sends whole while they type."""

import unicodedata

from django.db import transaction
from django.utils.translation import gettext as _

from core.limits import Limit
from core.refusals import Refused, Stale
from games.models.game import Seat
from games.models.note import GameNote
from games.queries.notes import note_of
from players.services.suspension import lock_active

_SAVES = Limit("game-notes", count=120, seconds=60)


def save_note(seat: Seat, text: str, *, writer: str, edit: int, seen: str) -> GameNote:
    """Store `writer`'s `edit`, which began from the version `seen`.

    A writer's edits may come twice or out of order, and the highest stands. It is `Stale` to write
    over another writer's words without having seen them.
    """
    text = _tidy(text)
    _SAVES.spend(seat.player_id)
    with transaction.atomic():
        lock_active(seat.player)
        note = note_of(seat)
        if note.writer == writer:
            if edit <= note.edit:
                return note
        elif note.version != seen and note.text not in ("", text):
            raise Stale(_("This note was also changed elsewhere. Both versions are kept here."))
        note.text, note.writer, note.edit = text, writer, edit
        note.save()
    return note


def _tidy(text: str) -> str:
    text = text.replace("\r\n", "\n")
    if len(text) > GameNote.MAX_LENGTH:
        raise Refused(
            _("That is %(length)d characters long, and the most allowed is %(most)d."),
            "too_long",
            length=len(text),
            most=GameNote.MAX_LENGTH,
        )
    return "".join(
        character
        for character in text
        if character in "\n\t" or unicodedata.category(character) not in ("Cc", "Cs")
    )
