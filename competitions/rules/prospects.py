"""What a player needs to finish in the top places of their division."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, product

from competitions.rules.round_robin import Pair
from competitions.rules.tables import DRAW, WIN, Row


class Chance(StrEnum):
    SURE = "sure"  # whatever happens
    OWN_HANDS = "own_hands"  # with any `wins` of their games left, whatever else happens
    NEEDS_HELP = "needs_help"  # it depends on other games, or on spread
    GONE = "gone"


@dataclass(frozen=True)
class Prospect:
    chance: Chance
    wins: int = 0
    left: int = 0  # games that the player has still to finish


def prospect(player: int, rows: Sequence[Row], to_play: Sequence[Pair], places: int) -> Prospect:
    """What `player` needs to end among the first `places` of `rows`, which is one or two.

    It promises nothing that spread could undo, as a game's margin has no limit.
    """
    position, own = next((n, row) for n, row in enumerate(rows) if row.player == player)
    if not to_play:
        return Prospect(Chance.SURE if position < places else Chance.GONE)
    rivals = [row for row in rows if row is not own]
    busy = {one for pair in to_play for one in pair}
    left = sum(player in pair for pair in to_play)

    def settled(rival: Row) -> bool:
        return not left and rival.player not in busy

    def can_be_passed(by: Sequence[Row], wins: int) -> bool:
        """Whether all of `by` can reach the player at once, winning every other game."""
        ids = {player, *(rival.player for rival in by)}
        among = [pair for pair in to_play if ids.issuperset(pair)]
        elsewhere = {one: sum(one in pair for pair in to_play if pair not in among) for one in ids}
        for shares in product((0, DRAW, WIN), repeat=len(among)):
            taken: dict[int, list[int]] = {one: [] for one in ids}
            for (first, second), share in zip(among, shares, strict=True):
                taken[first].append(share)
                taken[second].append(WIN - share)
            still_to_win = max(0, wins - taken[player].count(WIN))
            if still_to_win > elsewhere[player]:
                continue
            points = own.points + sum(taken[player]) + WIN * still_to_win
            leads = [
                rival.points + sum(taken[rival.player]) + WIN * elsewhere[rival.player] - points
                for rival in by
            ]
            if all(
                (lead, rival.spread - own.spread if settled(rival) else 0) >= (0, 0)
                for rival, lead in zip(by, leads, strict=True)
            ):
                return True
        return False

    for wins in range(left + 1):
        if not any(can_be_passed(some, wins) for some in combinations(rivals, places)):
            return Prospect(Chance.OWN_HANDS if wins else Chance.SURE, wins, left)
    best = own.points + WIN * left
    out_of_reach = sum(
        (rival.points - best, rival.spread - own.spread if settled(rival) else 0) > (0, 0)
        for rival in rivals
    )
    return Prospect(Chance.GONE if out_of_reach >= places else Chance.NEEDS_HELP, left=left)
