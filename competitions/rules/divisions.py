"""Draws a season's entrants into tiers of divisions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

AIM = 8
FEWEST = 4
_SWAP_REACH = 100
_SEARCH_PLAYERS, _SEARCH_STEPS = 64, 500

Division = list[int]


def draw(
    entrants: Sequence[int],
    earned: Mapping[int, int],
    blocks: Iterable[tuple[int, int]] = (),
) -> list[list[Division]]:
    """The tiers, top first, each as its divisions. Fewer than four entrants make none.

    `entrants` come best first, and keep that order in a division. Nobody is put below the tier
    that they have `earned`, counted from 1; those who have earned none come after all who have.
    """
    waiting = sorted(entrants, key=lambda player: (player not in earned, earned.get(player)))
    due = Counter(earned[player] for player in entrants if player in earned)
    shunned = defaultdict(set)
    for one, other in blocks:
        shunned[one].add(other)
        shunned[other].add(one)

    tiers: list[list[Division]] = []
    placed = owed = 0
    while len(waiting) - placed >= FEWEST:
        most = 2 ** len(tiers)
        owed += due[len(tiers) + 1]
        end = max(placed + AIM * most, owed)
        if len(waiting) - end < FEWEST:
            end = len(waiting)
        tiers.append(_divide(waiting[placed:end], most, shunned))
        placed = end
    return tiers


def _divide(players: Sequence[int], most: int, shunned: Mapping[int, set[int]]) -> list[Division]:
    near = {min(most, max(1, len(players) // AIM + more)) for more in (0, 1)}
    count = min(sorted(near), key=lambda count: abs(len(players) / count - AIM))
    divisions: list[Division] = [[] for _ in range(count)]
    for place, player in enumerate(players):
        lap, step = divmod(place, count)
        divisions[-1 - step if lap % 2 else step].append(player)  # to and fro, for equal strength
    order = {player: place for place, player in enumerate(players)}
    _keep_apart(divisions, order, shunned)
    return [sorted(division, key=order.__getitem__) for division in divisions]


def _keep_apart(
    divisions: Sequence[Division], order: Mapping[int, int], shunned: Mapping[int, set[int]]
) -> None:
    """Rearrange `divisions` so that as few as possible hold a block. Their sizes stay."""
    foes = {one: found for one in order if (found := shunned.get(one, set()) & order.keys())}
    home = {player: number for number, division in enumerate(divisions) for player in division}
    if len(divisions) == 1 or not _clashes(home, foes):
        return
    while _swap_away(home, order, foes):
        pass
    if _clashes(home, foes):
        home = _search(home, foes) or home
    for division in divisions:
        division.clear()
    for player, number in home.items():
        divisions[number].append(player)


def _clashes(home: Mapping[int, int], foes: Mapping[int, set[int]]) -> bool:
    return any(home[one] == home[other] for one in foes for other in foes[one])


def _swap_away(
    home: dict[int, int], order: Mapping[int, int], foes: Mapping[int, set[int]]
) -> bool:
    """Swap each who sits with a foe for the nearest in strength who helps. True if any did."""

    def foes_in(player: int, division: int, but: int | None = None) -> int:
        return sum(home[foe] == division for foe in foes.get(player, ()) if foe != but)

    players, swapped = list(order), False
    for one in reversed(list(foes)):
        if not (now := foes_in(one, home[one])):
            continue
        for distance in range(1, min(len(players), _SWAP_REACH)):
            places = (order[one] + distance, order[one] - distance)
            helpful = [
                other
                for other in (players[place] for place in places if 0 <= place < len(players))
                if home[other] != home[one]
                and foes_in(one, home[other], other) + foes_in(other, home[one], one)
                < now + foes_in(other, home[other])
            ]
            if helpful:
                home[one], home[helpful[0]] = home[helpful[0]], home[one]
                swapped = True
                break
    return swapped


def _search(home: Mapping[int, int], foes: Mapping[int, set[int]]) -> dict[int, int] | None:
    """An arrangement with no clash, by backtracking, for knots that no single swap undoes.

    This is graph colouring, so the search is bounded: a season must start whoever blocks whom.
    """
    room = Counter(home.values())
    found: dict[int, int] = {}
    tries = iter(range(_SEARCH_STEPS))

    def choices(player: int) -> list[int]:
        taken = {found.get(foe) for foe in foes[player]}
        free = (number for number in room if room[number] and number not in taken)
        return sorted(free, key=lambda number: number != home[player])

    def settle() -> bool:
        if len(found) == len(foes):
            return True
        if next(tries, None) is None:
            return False
        player = min(
            (one for one in foes if one not in found),
            key=lambda one: (-len({found[foe] for foe in foes[one] if foe in found}), one),
        )
        for number in choices(player):
            found[player] = number
            room[number] -= 1
            if settle():
                return True
            room[found.pop(player)] += 1
        return False

    if len(foes) > _SEARCH_PLAYERS or not settle():
        return None
    for player in (one for one in home if one not in foes):
        found[player] = home[player] if room[home[player]] else room.most_common(1)[0][0]
        room[found[player]] -= 1
    return found
