"""Moves as either player, or anyone, may see them: a swap is only a count."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.clock import minutes_and_seconds
from games.models import Game, Move
from games.rules.board import Square


@dataclass(frozen=True, slots=True)
class MoveLine:
    number: int  # from 1
    seat: int
    name: str
    kind: str
    words: tuple[str, ...]
    squares: tuple[Square, ...]
    swapped: int
    points: int
    bingo: bool
    total: int
    took_ms: int | None

    @property
    def by_a_player(self) -> bool:
        return self.kind not in (Move.Kind.NO_SHOW, Move.Kind.CLOSE, Move.Kind.CALL_OFF)

    @property
    def took(self) -> str:
        """The time used, as 0:25 or 11:00:00, in a game that keeps it."""
        if self.took_ms is None:
            return ""
        hours, ms = divmod(self.took_ms, 3_600_000)
        return f"{hours}:{minutes_and_seconds(ms):0>5}" if hours else minutes_and_seconds(ms)

    @property
    def square_names(self) -> str:
        return ", ".join(square.name for square in self.squares)

    @property
    def sentence(self) -> str:
        values = {"name": self.name, "word": self.words[0] if self.words else ""}
        match self.kind:
            case Move.Kind.PLAY:
                return ngettext(
                    "%(name)s played %(word)s for %(count)d point.",
                    "%(name)s played %(word)s for %(count)d points.",
                    self.points,
                ) % (values | {"count": self.points})
            case Move.Kind.SWAP:
                return ngettext(
                    "%(name)s swapped %(count)d tile.",
                    "%(name)s swapped %(count)d tiles.",
                    self.swapped,
                ) % (values | {"count": self.swapped})
            case Move.Kind.PASS:
                return _("%(name)s passed.") % values
            case Move.Kind.RESIGN:
                return _("%(name)s resigned.") % values
            case Move.Kind.FORFEIT:
                return _("%(name)s forfeited.") % values
            case Move.Kind.NO_SHOW:
                return _("Both players forfeited.")
            case Move.Kind.CLOSE:
                return _("The game was closed with the scores as they stood.")
            case Move.Kind.CALL_OFF:
                return _("The game was called off before it began.")
        return _("%(name)s ran out of time.") % values

    @property
    def own_sentence(self) -> str:
        """The sentence for the player who made the move."""
        match self.kind:
            case Move.Kind.PLAY:
                return ngettext(
                    "You played %(word)s for %(points)s point.",
                    "You played %(word)s for %(points)s points.",
                    self.points,
                ) % {"word": self.words[0], "points": self.points}
            case Move.Kind.SWAP:
                return ngettext(
                    "You swapped %(count)d tile.", "You swapped %(count)d tiles.", self.swapped
                ) % {"count": self.swapped}
            case Move.Kind.PASS:
                return _("You passed.")
            case Move.Kind.RESIGN:
                return _("You resigned.")
            case Move.Kind.FORFEIT:
                return _("You forfeited.")
        return _("You ran out of time.") if self.by_a_player else self.sentence


def move_lines(game: Game, moves: Sequence[Move]) -> list[MoveLine]:
    """A line for each of `moves`, which are the game's latest, in order."""
    # Counting back from the scores gives running totals without the earlier moves.
    totals = [seat.score - seat.adjustment for seat in game.pair]
    names = [seat.player.marked_name for seat in game.pair]
    lines = []
    for move in reversed(moves):
        lines.append(
            MoveLine(
                number=move.step + 1,
                seat=move.seat,
                name=names[move.seat],
                kind=move.kind,
                words=tuple(word for word, _points in move.words),
                squares=move.squares,
                swapped=len(move.tiles) if move.kind == Move.Kind.SWAP else 0,
                points=move.points,
                bingo=move.bingo,
                total=totals[move.seat],
                took_ms=move.took_ms,
            )
        )
        totals[move.seat] -= move.points
    return lines[::-1]
