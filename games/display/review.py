"""A finished game's review, as one of its players sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from games.display.board import render_rack
from games.display.choices import ChoiceView, describe_choice
from games.engine.choices import Analysis
from games.engine.position import Position
from games.models import Review, Seat
from games.rules.turns import State
from games.services.history import replay


@dataclass(frozen=True)
class TurnView:
    number: int  # from 1
    name: str
    mine: bool
    before: State  # The game is over, so this holds no secret.
    analysis: Analysis
    scores: tuple[int, int]  # afterwards: the viewer's, then the other's

    @cached_property
    def position(self) -> Position:
        return Position.to_move(self.before)

    @cached_property
    def taken(self) -> ChoiceView:
        return describe_choice(self.analysis.taken, self.position)

    @property
    def choices(self) -> list[ChoiceView]:
        """The turn that was taken, then the best of the others."""
        others = (it for it in self.analysis.best if it != self.analysis.taken)
        return [self.taken, *(describe_choice(it, self.position) for it in others)]

    @cached_property
    def missed_bingo(self) -> ChoiceView | None:
        bingo = self.analysis.missed_bingo
        return describe_choice(bingo, self.position) if bingo else None

    @property
    def best_place(self) -> int:
        return [it.choice for it in self.choices].index(self.analysis.best[0])

    @property
    def bingo_place(self) -> int | None:
        """Where the missed bingo is among the `choices`."""
        return self.choices.index(self.missed_bingo) if self.missed_bingo else None

    @property
    def rack(self) -> SafeString:
        return render_rack(self.position.rack, self.position.tile_set)


def reviewed_turns(review: Review, seat: Seat) -> list[TurnView]:
    game, mine = seat.game, seat.number
    return [
        TurnView(
            number=step.move.step + 1,
            name=game.pair[step.move.seat].player.name,
            mine=step.move.seat == mine,
            before=step.before,
            analysis=analysis,
            scores=(step.turn.state.scores[mine], step.turn.state.scores[1 - mine]),
        )
        # A resignation ends the moves and has no analysis.
        for step, analysis in zip(replay(game), review.analyses, strict=False)
    ]


def costliest_turn(turns: Sequence[TurnView]) -> TurnView | None:
    """The viewer's turn that gave up most, if any gave up anything."""
    costly = [turn for turn in turns if turn.mine and turn.analysis.taken.cost]
    return max(costly, key=lambda turn: turn.analysis.taken.cost, default=None)
