"""Whole leagues, season after season, in which entrants join, rest and leave."""

from collections import Counter
from itertools import chain, combinations, count
from random import Random

import pytest

from competitions.rules.divisions import draw
from competitions.rules.promotion import DOWN, UP, Finish, earned_tiers, moves, zones
from competitions.rules.round_robin import all_pairs
from competitions.rules.tables import Result, table


def play(tiers, entrants, rng):
    seeds = {player: seed for seed, player in enumerate(entrants, 1)}
    finishes = []
    for tier, divisions in enumerate(tiers, 1):
        for players in divisions:
            results = [Result(pair, (rng.getrandbits(2), 1)) for pair in all_pairs(players)]
            finishes += [
                Finish(row.player, tier, n, len(players), row.points, row.spread, seeds[row.player])
                for n, row in enumerate(table(players, results), 1)
            ]
    return finishes


def check_draw(tiers, entrants, earned):
    placed = {one: n for n, tier in enumerate(tiers, 1) for players in tier for one in players}
    assert sorted(placed) == sorted(entrants)
    assert sum(len(players) for tier in tiers for players in tier) == len(entrants)
    assert all(tier <= earned.get(player, tier) for player, tier in placed.items())
    down_the_list = [placed[player] for player in entrants]
    assert down_the_list == sorted(down_the_list)  # so vacancies went to the best below
    for number, tier in enumerate(tiers, 1):
        sizes = [len(players) for players in tier]
        assert min(sizes) >= 4
        assert max(sizes) - min(sizes) <= 1
        assert len(tier) <= 2 ** (number - 1)
        if number < len(tiers):
            assert len(tier) == 2 ** (number - 1)
            assert min(sizes) >= 8
            lifted = any(placed[one] == number != earned.get(one) for one in chain(*tier))
            assert max(sizes) == 8 or not lifted


def check_moves(moved, finishes, shape):
    for tier in range(1, len(shape) + 1):
        here = [one for one in finishes if one.tier == tier]
        ups = [one for one in here if moved.get(one.player) == UP]
        downs = [one for one in here if moved.get(one.player) == DOWN]
        assert len(ups) == (2 * min(shape[tier - 2 : tier]) if tier > 1 else 0)
        assert len(downs) == (2 * min(shape[tier - 1 : tier + 1]) if tier < len(shape) else 0)

        def merit(one):
            return one.points / (one.size - 1), one.spread / (one.size - 1), -one.seed

        rising = sorted(here, key=lambda one: (-one.position, merit(one)), reverse=True)
        falling = sorted(here, key=lambda one: (one.size - one.position, merit(one)))
        assert set(ups) == set(rising[: len(ups)])
        assert set(downs) == set(falling[: len(downs)])
        up, down = zones(shape, tier)
        for zone, places in (
            (up, Counter(one.position for one in ups)),
            (down, Counter(one.size + 1 - one.position for one in downs)),
        ):
            assert sorted(places) == list(range(1, zone.sure + zone.maybe + 1))
            assert sum(n == shape[tier - 1] for n in places.values()) == zone.sure
            assert len(places) <= 2


@pytest.mark.parametrize(
    ("size", "seasons"),
    [*((size, 12) for size in range(4, 44)), (60, 20), (130, 20), (1000, 4), (10_000, 2)],
)
def test_every_season_keeps_the_rules(size, seasons):
    rng, ids = Random(size), count()
    entered = [next(ids) for _ in range(size)]
    last, resting = {}, set()
    for _ in range(seasons):
        earned = earned_tiers(last[one] for one in entered if one in last and one not in resting)
        entrants = [*earned, *(one for one in entered if one not in last and one not in resting)]

        tiers = draw(entrants, earned)

        if len(entrants) < 4:
            assert tiers == []
        else:
            check_draw(tiers, entrants, earned)
            finishes = play(tiers, entrants, rng)
            moved = moves(finishes)
            check_moves(moved, finishes, [len(tier) for tier in tiers])
            last |= {one.player: (one, moved.get(one.player, 0)) for one in finishes}
        churn = rng.choice([0, 0.1, 0.4])
        entered = [one for one in entered if rng.random() >= churn]
        resting = {one for one in entered if one not in resting and rng.random() < churn}
        entered += [next(ids) for _ in range(round(size * rng.choice([0, churn, 2 * churn])))]


@pytest.mark.parametrize(
    ("entrants", "sizes"),
    [
        (4, [[4]]),
        (11, [[11]]),
        (12, [[8], [4]]),
        (18, [[8], [10]]),
        (27, [[8], [9, 10]]),
        (30, [[8], [8, 8], [6]]),
    ],
)
def test_the_last_tier_holds_what_is_left(entrants, sizes):
    assert [list(map(len, tier)) for tier in draw(range(entrants), {})] == sizes


def test_the_top_of_ten_thousand_is_ten_promotions_away():
    assert [len(tier) for tier in draw(range(10_000), {})] == [*(2**n for n in range(10)), 227]


def test_a_vacancy_goes_to_the_best_of_the_tier_below_and_not_to_one_who_came_down():
    came_down, third, fourth = (
        Finish(1, 1, 8, 8, 0, 0, 1),
        *(Finish(position, 2, position, 8, 8, 0, 9) for position in (3, 4)),
    )

    earned = earned_tiers([(came_down, DOWN), (fourth, 0), (third, 0)])

    assert list(earned.items()) == [(3, 2), (4, 2), (1, 2)]


@pytest.mark.parametrize("size", [20, 24, 56, 500])
def test_blocks_are_kept_apart_whenever_the_tier_allows(size):
    rng, plain = Random(size), draw(range(size), {})
    for _ in range(30):
        # Blocks only between the divisions of a hidden arrangement, so that one is known to exist.
        blocks = []
        for tier in plain:
            shuffled = rng.sample([*chain(*tier)], sum(map(len, tier)))
            hidden = {player: place % len(tier) for place, player in enumerate(shuffled)}
            pairs = (rng.sample(shuffled, 2) for _ in range(rng.choice([1, 2]) * len(shuffled)))
            blocks += [(one, other) for one, other in pairs if hidden[one] != hidden[other]]

        tiers = draw(range(size), {}, blocks)

        check_draw(tiers, range(size), {})
        home = {one: players for tier in tiers for players in tier for one in players}
        assert not [pair for pair in blocks if home[pair[0]] is home[pair[1]]]


def test_a_season_is_drawn_even_if_everyone_blocks_everyone():
    check_draw(draw(range(56), {}, combinations(range(56), 2)), range(56), {})
