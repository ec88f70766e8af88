from itertools import product
from random import Random

from competitions.rules.prospects import Chance, Prospect, prospect
from competitions.rules.round_robin import all_pairs
from competitions.rules.tables import Result, table

NARROW_AND_WIDE = [(1, 0), (900, 0), (0, 0), (0, 1), (0, 900)]


def test_what_is_promised_holds_however_the_other_games_end():
    rng, seen = Random(1), set()
    for _ in range(60):
        players, places = range(rng.randint(4, 6)), rng.randint(1, 2)
        pairs = rng.sample(all_pairs(players), len(all_pairs(players)))
        left = rng.randint(0, 3)
        to_play = pairs[:left]
        played = [Result(pair, (rng.randrange(9), rng.randrange(9))) for pair in pairs[left:]]
        futures = [
            {row.player: (n < places, row.wins) for n, row in enumerate(table(players, results))}
            for scores in product(NARROW_AND_WIDE, repeat=left)
            for results in [played + list(map(Result, to_play, scores))]
        ]
        rows = table(players, played)
        for row in rows:
            told = prospect(row.player, rows, to_play, places)
            seen.add(told.chance)
            ends = [future[row.player] for future in futures]
            if told.chance is Chance.GONE:
                assert not any(up for up, _ in ends)
            elif told.chance is not Chance.NEEDS_HELP:
                assert all(up for up, wins in ends if wins >= row.wins + told.wins)
    assert seen == set(Chance)


def test_at_the_start_winning_every_game_is_enough_and_one_fewer_is_not():
    rows, pairs = table(range(8), []), all_pairs(range(8))

    assert prospect(3, rows, pairs, 1) == Prospect(Chance.OWN_HANDS, wins=7, left=7)


def test_two_rivals_who_have_still_to_meet_cannot_both_pass():
    results = [Result(pair, (9, 0)) for pair in [(0, 3), (1, 3), (2, 3)]]
    results += [Result(pair) for pair in [(0, 1), (0, 2)]]
    rows = table(range(4), [*results, Result((0, 3), (9, 0))])  # 6, 3, 3 and 0 points

    assert prospect(0, rows, [(1, 2), (1, 2)], 2).chance is Chance.SURE
    assert prospect(0, rows, [(1, 2), (1, 2)], 1).chance is Chance.NEEDS_HELP
