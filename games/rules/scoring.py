"""What a play is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.rules.board import Board, Placement, Run, letters_of, runs_formed
from games.rules.layouts import Bonus, Layout
from games.rules.tiles import RACK_SIZE

BINGO = 40


@dataclass(frozen=True, slots=True)
class ScoredWord:
    letters: tuple[str, ...]
    points: int

    @property
    def text(self) -> str:
        return "".join(self.letters)


@dataclass(frozen=True, slots=True)
class Score:
    words: tuple[ScoredWord, ...]
    bingo: int

    @property
    def points(self) -> int:
        return sum(word.points for word in self.words) + self.bingo


def score_play(
    board: Board,
    placements: Sequence[Placement],
    layout: Layout,
    values: Mapping[str, int],
    bingo: int = BINGO,
) -> Score:
    """The points for adding `placements` to `board`, with the word along the play first."""

    def score_run(run: Run) -> ScoredWord:
        points, factor = 0, 1
        for square, tile in run:
            bonus = Bonus.NONE if square in board else layout[square]
            points += 0 if tile.blank else values[tile.letter] * bonus.letter_factor
            factor *= bonus.word_factor
        return ScoredWord(letters_of(run), points * factor)

    return Score(
        words=tuple(score_run(run) for run in runs_formed(board, placements)),
        bingo=bingo if len(placements) == RACK_SIZE else 0,
    )
