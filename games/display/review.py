"""A finished game's review, as one of its players sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.numbers import signed
from games.display.board import render_rack
from games.display.choices import ChoiceView, describe_choice
from games.engine.choices import Analysis, Choice
from games.engine.position import Position
from games.models import Review, Seat
from games.queries.history import replay
from games.rules.turns import Pass, State, Swap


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

    @cached_property
    def choices(self) -> list[ChoiceView]:
        """The turn that was taken, then the best of the others."""
        others = self.analysis.alternatives(self.position.board)
        return [self.taken, *(describe_choice(it, self.position) for it in others)]

    @cached_property
    def missed_bingo(self) -> ChoiceView | None:
        bingo = self.analysis.missed_bingo
        return describe_choice(bingo, self.position) if bingo else None

    @property
    def best_place(self) -> int:
        return 1 if self.analysis.taken.cost else 0

    @property
    def bingo_place(self) -> int | None:
        """Where the missed bingo is among the `choices`."""
        return self.choices.index(self.missed_bingo) if self.missed_bingo else None

    @property
    def luck(self) -> str:
        return signed(self.analysis.luck)

    @property
    def rack(self) -> SafeString:
        return render_rack(self.position.rack, self.position.tile_set)


def reviewed_turns(review: Review, seat: Seat) -> list[TurnView]:
    game, mine = seat.game, seat.number
    return [
        TurnView(
            number=step.move.step + 1,
            name=game.pair[step.move.seat].player.marked_name,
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


def advice_on(tried: Choice, best: Choice, position: Position) -> str:
    """Where to look for `best`, which is worth more than the play that was tried."""
    if isinstance(best.action, Swap):
        return _("The best choice here is a swap.")
    if isinstance(best.action, Pass):
        return _("The best choice here is to pass.")
    if best.points > tried.points:
        return ngettext(
            "The best choice scores %(points)s point.",
            "The best choice scores %(points)s points.",
            best.points,
        ) % {"points": best.points}
    if position.bag_size:
        if best.defends or sorted(best.kept) == sorted(tried.kept):
            return _("The best choice scores no more than this: think about the reply.")
        return _("The best choice scores no more than this: think about the tiles that you keep.")
    if not best.kept:
        return _("The best choice scores no more than this, but it goes out.")
    return _("The best choice scores no more than this: think about the turns that follow.")
