"""Pairs a round of a Swiss, as a maximum-weight matching of those who have not met."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from competitions.rules.round_robin import Pair, Round
from competitions.rules.tables import Row

MOST_PLAYERS = 200
MOST_ROUNDS = 20

# The aims, each worth more than a whole round's sum of the ones after it.
_LOW_BYE, _EQUAL_POINTS, _EVEN_FIRST_MOVES = 10**21, 10**14, 10**7
_FLAWLESS = 10**30


def entry_is_open(paired: int, rounds: int) -> bool:
    return 2 * paired < rounds


def pair_round(present: Sequence[Row], met: Sequence[Pair], byes: Sequence[int]) -> Round:
    """The next round for `present`, best first, after the pairs that `met` and earlier `byes`.

    Where no full pairing exists, as many play as can, and the others have byes.
    """
    import rustworkx

    players = [row.player for row in present]
    played = {frozenset(pair) for pair in met}
    firsts = Counter(first for first, _ in met)
    firsts.subtract(second for _, second in met)
    equals = Counter(row.points for row in present)

    def cost(high: int, low: int) -> int:
        one, other = present[high], present[low]
        # Two who are both owed a first move, or both owe one, cannot both be evened out.
        clash = max(0, firsts[one.player] * firsts[other.player])
        # Among equals the upper half meets the lower, which keeps the leaders' game for later.
        apart = equals[one.points] // 2 if one.points == other.points else 1
        return (
            _EQUAL_POINTS * (one.points - other.points) ** 2
            + _EVEN_FIRST_MOVES * clash
            + (low - high - apart) ** 2
        )

    costs = {
        (high, low): cost(high, low)
        for high, low in combinations(range(len(players)), 2)
        if frozenset((players[high], players[low])) not in played
    }
    nobody = len(players)
    if len(players) % 2:
        for place, player in enumerate(players):
            costs[place, nobody] = _LOW_BYE * (byes.count(player) * nobody + nobody - place)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * (nobody + 1))
    graph.add_edges_from([(*places, _FLAWLESS - cost) for places, cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)

    last_began = {player: player == pair[0] for pair in met for player in pair}
    pairs = []
    for high, low in sorted(sorted(places) for places in matching if nobody not in places):
        first, second = sorted(
            (players[high], players[low])[:: -1 if high % 2 else 1],
            key=lambda player: (firsts[player], last_began.get(player, False)),
        )
        pairs.append((first, second))
    paired = {player for pair in pairs for player in pair}
    return Round(pairs, [player for player in players if player not in paired])
