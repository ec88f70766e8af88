from collections import Counter
from itertools import combinations
from random import Random

import pytest

from competitions.rules import round_robin, swiss
from competitions.rules.tables import Result, Row, table


@pytest.mark.parametrize("size", range(2, 20))
def test_all_play_all_once_and_move_first_in_half(size):
    players = list(range(100, 100 + size))

    pairs, rounds = round_robin.all_pairs(players), round_robin.rounds(players)

    assert sorted(tuple(sorted(pair)) for pair in pairs) == list(combinations(players, 2))
    firsts = Counter(first for first, _ in pairs)
    assert all(abs(2 * firsts[player] - (size - 1)) <= 1 for player in players)
    assert sorted(pair for one in rounds for pair in one.pairs) == sorted(pairs)
    for one in rounds:
        assert sorted([*one.byes, *(player for pair in one.pairs for player in pair)]) == players
    assert [bye for one in rounds for bye in one.byes] == (players if size % 2 else [])


def full_pairings(players, played):
    if not players:
        yield []
        return
    first, *rest = players
    for other in rest:
        if frozenset((first, other)) not in played:
            for more in full_pairings([one for one in rest if one != other], played):
                yield [(first, other), *more]


def swiss_rounds(size, rounds, rng, absence=0.0):
    """Each round of a Swiss, with the table of those present and what went before."""
    results, byes = [], []
    for _ in range(rounds):
        present = [row for row in table(range(size), results, byes) if rng.random() >= absence]
        met = [result.players for result in results]
        paired = swiss.pair_round(present, met, byes)
        yield present, met, list(byes), paired
        results += [Result(pair, (rng.randrange(9), rng.randrange(9))) for pair in paired.pairs]
        byes += paired.byes


@pytest.mark.parametrize("size", range(3, 11))
def test_a_small_swiss_pairs_as_well_as_trying_every_pairing(size):
    rng = Random(size)
    for absence in [0, 0, 0, 0.2] * 4:
        for present, met, byes, paired in swiss_rounds(size, size, rng, absence):
            points = {row.player: row.points for row in present}
            played = set(map(frozenset, met))
            assert not played & set(map(frozenset, paired.pairs))
            assert sorted([*paired.byes, *sum(paired.pairs, ())]) == sorted(points)

            lowest_first = [*points][::-1]
            owed_a_bye = sorted(lowest_first, key=byes.count) if len(points) % 2 else [None]
            for bye in owed_a_bye:
                if ways := list(full_pairings([one for one in points if one != bye], played)):
                    assert paired.byes == ([] if bye is None else [bye])
                    gaps = [
                        sum((points[one] - points[other]) ** 2 for one, other in way)
                        for way in (paired.pairs, *ways)
                    ]
                    assert gaps[0] == min(gaps)
                    break


@pytest.mark.parametrize(("size", "rounds"), [(17, 5), (30, 7), (75, 7), (199, 3), (200, 5)])
def test_a_large_swiss_is_full_never_repeats_and_evens_out_first_moves(size, rounds):
    firsts = Counter()
    for present, met, byes, paired in swiss_rounds(size, rounds, Random(size)):
        assert len(paired.pairs) == size // 2
        assert not set(map(frozenset, met)) & set(map(frozenset, paired.pairs))
        without_a_bye = [row.player for row in present if row.player not in byes]
        assert paired.byes == (without_a_bye[-1:] if size % 2 else [])
        for first, second in paired.pairs:
            assert firsts[first] <= firsts[second]
            firsts[first] += 1
            firsts[second] -= 1

    assert max(map(abs, firsts.values())) <= 3
    assert sum(abs(lead) <= 1 for lead in firsts.values()) >= 0.9 * size


def test_the_first_round_sets_the_upper_half_against_the_lower():
    paired = swiss.pair_round([Row(player) for player in range(6)], [], [])

    assert paired.pairs == [(0, 3), (4, 1), (2, 5)]


def test_where_no_full_pairing_is_left_as_many_play_as_can():
    met = [(one, other) for one in (0, 1, 2) for other in (3, 4, 5)]

    paired = swiss.pair_round([Row(player) for player in range(6)], met, [])

    assert (len(paired.pairs), len(paired.byes)) == (2, 2)


def test_entry_closes_when_half_of_the_rounds_are_paired():
    assert [swiss.entry_is_open(paired, 4) for paired in range(3)] == [True, True, False]
    assert [swiss.entry_is_open(paired, 5) for paired in (2, 3)] == [True, False]
