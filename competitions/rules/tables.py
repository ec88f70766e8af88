"""What each result is worth, and the table that results make."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from core.numbers import shared_ranks

WIN, DRAW = 2, 1
BYE_MARGIN = 50
_GIVING_UP_MARGIN = 100


class Ended(StrEnum):
    BOARD = "board"
    CLOSED = "closed"  # still running when the season or round closed
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    FORFEIT = "forfeit"
    BOTH_FORFEIT = "both_forfeit"

    @property
    def has_loser(self) -> bool:
        """Whether one side gave up, so that the scores do not say who won."""
        return self in (Ended.RESIGNED, Ended.TIMED_OUT, Ended.FORFEIT)


@dataclass(frozen=True, slots=True)
class Result:
    players: tuple[int, int]
    scores: tuple[int, int] = (0, 0)
    ended: Ended = Ended.BOARD
    loser: int | None = None  # the player who gave up

    def margin_of(self, player: int) -> int:
        """Negative for a loss."""
        if self.ended is Ended.BOTH_FORFEIT:
            return 0
        side = self.players.index(player)
        lead = self.scores[side] - self.scores[1 - side]
        if self.loser is None:
            return lead
        if self.loser == player:
            return min(lead, -_GIVING_UP_MARGIN)
        return max(lead, _GIVING_UP_MARGIN)

    def points_of(self, player: int) -> int:
        margin = self.margin_of(player)
        if margin < 0 or self.ended is Ended.BOTH_FORFEIT:
            return 0
        return WIN if margin else DRAW

    def missed_by(self, player: int) -> bool:
        """Whether `player` lost it on time or by forfeit."""
        return self.ended is Ended.BOTH_FORFEIT or (
            self.loser == player and self.ended is not Ended.RESIGNED
        )


@dataclass(slots=True)
class Row:
    player: int
    rank: int = 1
    spread: int = 0
    wins: int = 0  # byes too
    draws: int = 0
    losses: int = 0
    missed: int = 0  # those of the losses that were on time or by forfeit

    @property
    def points(self) -> int:
        return WIN * self.wins + DRAW * self.draws

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def must_enter_again(self) -> bool:
        return 2 * self.missed > self.played


def table(players: Iterable[int], results: Sequence[Result], byes: Iterable[int] = ()) -> list[Row]:
    """The rows, best first. Those who share a rank stay in the order of `players`."""
    rows = {player: Row(player) for player in players}
    for player in byes:
        rows[player].wins += 1
        rows[player].spread += BYE_MARGIN
    for result in results:
        for player in result.players:
            row, points = rows[player], result.points_of(player)
            row.spread += result.margin_of(player)
            row.wins += points == WIN
            row.draws += points == DRAW
            row.losses += not points
            row.missed += result.missed_by(player)

    level = {player: (row.points, row.spread) for player, row in rows.items()}
    from_equals: Counter[int] = Counter()
    for result in results:
        if level[result.players[0]] == level[result.players[1]]:
            from_equals.update({player: result.points_of(player) for player in result.players})
    merit: dict[int, tuple[int, ...]] = {one: (*level[one], from_equals[one]) for one in rows}
    ranks = shared_ranks(merit.values())
    for player, row in rows.items():
        row.rank = ranks[merit[player]]
    return sorted(rows.values(), key=lambda row: row.rank)
