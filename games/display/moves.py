"""Moves as either player, or anyone, may see them: a swap is only a count."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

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
        return _("%(name)s ran out of time.") % values


def move_lines(game: Game, moves: Sequence[Move]) -> list[MoveLine]:
    """A line for each of `moves`, which are the game's latest, in order."""
    # Counting back from the scores gives running totals without the earlier moves.
    totals = [seat.score - seat.adjustment for seat in game.pair]
    names = [seat.player.name for seat in game.pair]
    lines = []
    for move in reversed(moves):
        lines.append(
            MoveLine(
                number=move.step + 1,
                seat=move.seat,
                name=names[move.seat],
                kind=move.kind,
                words=tuple(word for word, _points in move.words),
                squares=tuple(square for square, _tile in move.placements),
                swapped=len(move.tiles) if move.kind == Move.Kind.SWAP else 0,
                points=move.points,
                bingo=move.bingo,
                total=totals[move.seat],
            )
        )
        totals[move.seat] -= move.points
    return lines[::-1]
