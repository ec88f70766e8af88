"""What a finished game means for one of its players: their rating, and a rematch."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.http.fragments import fingerprint
from games.display.invitations import describe_terms
from games.models import Invitation, RatingChange, Seat
from players.queries.blocks import blocked_between
from words.models import LANGUAGES


@dataclass(frozen=True, slots=True)
class Sequel:
    game_id: int
    opponent: str
    live: bool
    never_moved: bool  # which is why a game between people was not rated
    language: str
    rating: int | None  # None if the game did not count
    change: str
    rematch: str  # "", "asked", "offered", "begun", "declined", "lapsed" or "impossible"
    rematch_id: int | None  # of the new game, once it has begun
    rematch_note: str  # why none is under way
    rematch_code: str  # of its clock
    rematch_terms: tuple[str, ...]  # while one is on offer

    @property
    def version(self) -> str:
        return self.rematch and fingerprint(self.rematch, self.rematch_terms)


def sequel_of(seat: Seat) -> Sequel:
    change = RatingChange.objects.filter(game=seat.game_id, player=seat.player_id).first()
    note = ""
    if not (invitation := Invitation.objects.standing_rematch(seat.game_id)):
        rematch, note = _why_no_rematch(seat)
    elif invitation.game_id:
        rematch = "begun"
    else:
        rematch = "asked" if invitation.sender_id == seat.player_id else "offered"
    clock = (invitation or seat.game).clock
    return Sequel(
        game_id=seat.game_id,
        opponent=seat.other.player.marked_name,
        live=seat.game.clock.is_live,
        never_moved=bool(seat.game.pool) and not change and seat.game.step <= 2,
        language=str(LANGUAGES[seat.game.language]),
        rating=change.after if change else None,
        change=f"{change.after - change.before:+}".replace("-", "−") if change else "",
        rematch=rematch,
        rematch_id=invitation.game_id if invitation else None,
        rematch_note=note,
        rematch_code=clock.code,
        rematch_terms=describe_terms(invitation.terms) if invitation and rematch != "begun" else (),
    )


def _why_no_rematch(seat: Seat) -> tuple[str, str]:
    other = seat.other.player
    name = {"name": other.marked_name}
    if other.is_bot:
        return "", ""
    # One wording, which tells neither a block nor a suspension.
    if not other.is_active or blocked_between(seat.player_id, other.pk):
        return "impossible", _("You cannot play against %(name)s.") % name
    last = Invitation.objects.filter(rematch_of=seat.game_id).order_by("pk").last()
    if last and last.sender_id == seat.player_id:
        if last.answer == Invitation.Answer.DECLINED:
            return "declined", _("%(name)s declined the rematch.") % name
        if last.has_lapsed:
            return "lapsed", _("%(name)s did not answer your offer of a rematch.") % name
    return "", ""
