"""A pairing, as whoever may see its competition sees it."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from competitions.models import Pairing
from competitions.queries.tables import Table
from competitions.rules.tables import BYE_MARGIN, DRAW, WIN, Ended
from players.rules.faces import Face

_ENDINGS = {
    Ended.CLOSED: _("Unfinished at the close"),
    Ended.RESIGNED: _("Resigned"),
    Ended.TIMED_OUT: _("Lost on time"),
    Ended.FORFEIT: _("Forfeited"),
    Ended.BOTH_FORFEIT: _("Both forfeited"),
}
_OUTCOMES = {WIN: "won", DRAW: "drawn", 0: "lost"}


@dataclass(frozen=True, slots=True)
class Side:
    face: Face
    score: int
    points: int | None = None  # None while the game runs
    margin: int = 0

    @property
    def player_id(self) -> int:
        return self.face.player_id

    @property
    def name(self) -> str:
        return self.face.marked_name

    @property
    def outcome(self) -> str:
        return "running" if self.points is None else _OUTCOMES[self.points]


@dataclass(frozen=True, slots=True)
class Meeting:
    id: int
    round: int
    sides: tuple[Side, ...]  # one for a bye
    game_id: int | None = None
    ended: Ended | None = None
    reason: str = ""  # for a correction

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def is_running(self) -> bool:
        return self.sides[0].points is None

    @property
    def ending(self) -> str:
        """Empty where the scores say it all."""
        return str(_ENDINGS.get(self.ended or Ended.BOARD, ""))

    @property
    def url(self) -> str:
        return reverse("competitions:game", args=[self.id]) if self.game_id else ""

    def involves(self, player_id: int | None) -> bool:
        return any(side.player_id == player_id for side in self.sides)


def meetings_of(standing: Table) -> list[Meeting]:
    faces = {pk: place.player.face for pk, place in standing.places.items()}
    return [_meeting(pairing, faces) for pairing in standing.pairings]


def _meeting(pairing: Pairing, faces: dict[int, Face]) -> Meeting:
    if pairing.is_bye:
        alone = Side(faces[pairing.first_id], 0, WIN, BYE_MARGIN)
        return Meeting(pairing.pk, pairing.round, (alone,))
    result, correction = pairing.result, pairing.corrected
    sides = tuple(
        Side(faces[pk], score, result.points_of(pk), result.margin_of(pk))
        if result
        else Side(faces[pk], score)
        for pk, score in zip(pairing.players, (result or pairing).scores, strict=True)
    )
    return Meeting(
        pairing.pk,
        pairing.round,
        sides,
        pairing.game_id,
        result.ended if result else None,
        correction.reason if correction else "",
    )
