from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest

from games.engine.dealing import Dealer
from games.engine.endgame import Playout
from games.engine.kernels import SCORE, TILES, USED
from games.engine.leaves import KEPT
from games.engine.levels import Budget
from games.engine.options import Options
from games.engine.position import Position
from games.engine.rollouts import Rollouts
from games.engine.simulation import look_ahead, simulate
from games.rules.layouts import Layout
from tests.games.engine.positions import (
    across,
    graph,
    position,
    text_of,
    top_score_states,
    with_unseen,
)
from words.shipped import shipped_graph


@pytest.fixture(scope="module")
def game():
    """The options at each turn of one game."""
    words = shipped_graph("en-us")
    return [Options(Position.to_move(state), words) for state in top_score_states(words, seed=3)]


def best_by_listing(options, cells, rack, bag_size):
    generator = options.plays.generator
    rows = generator.plays(generator.lines(cells), rack)
    keeping = options.judge.keeping(rack, bag_size, rack)
    swap = [keeping[1:].max()] if bag_size >= 7 else []
    return max([*(rows[:, SCORE] + keeping[rows[:, USED]]), *swap])


def test_replies_and_next_turns_are_those_that_a_fresh_list_gives(game):
    for options in [it for it in game if it.position.bag_size > 21][::2]:
        among = [*islice(options.best_plays(), 0, 40, 8), options.best_swap()]
        plays, bag_size = options.plays, options.position.bag_size
        rollouts, deals = Rollouts(options, among), Dealer(options, Random(1)).deal(4)

        lost, replies = rollouts.replies(deals)
        gained = rollouts.follow_ups(deals, replies)

        for (row, column), worth in np.ndenumerate(lost):
            deal, option, reply = deals[row], among[column], replies[row, column]
            cells, drawn = plays.cells, option.used.bit_count()
            if option.row is not None:
                cells = plays.generator.after(cells, option.row)
            assert worth == pytest.approx(best_by_listing(options, cells, deal[:7], bag_size))
            rack = np.concatenate((plays.rack[KEPT[option.used] > 0], deal[7 : 7 + drawn]))
            left = bag_size - drawn * (option.row is not None)
            left -= int(reply[USED]).bit_count() * (reply[TILES] != 0)
            expected = best_by_listing(options, plays.generator.after(cells, reply), rack, left)
            assert gained[row, column] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("mine", "hidden", "gain"),
    [
        ("S", "Q", 3 + 2 * 10),  # It goes out.
        ("SQ", "C", 3 - 7 - 2 * 10),  # CATS goes out.
        ("SQ", "V", 3 + 4 - 10),  # Both are stuck.
        ("S", "VVVVVVVC", 3 + 7 + 2 * 28),  # It draws the C.
    ],
)
def test_a_game_is_played_out_by_the_rules(mine, hidden, gain):
    at = with_unseen(replace(position(mine, across("AT")), layout=Layout("." * 225)), hidden)
    options = Options(at, graph("at ats cats"))
    option, deal = next(options.best_plays()), options.plays.generator.tiles(hidden)

    assert Rollouts(options, [option]).to_the_end(deal[None]).tolist() == [[gain]]
    assert Playout(options, deal).gain(option) == gain


def test_an_options_value_does_not_depend_on_the_others(game):
    for options in [it for it in game if it.position.bag_size][::-5]:
        among = list(islice(options.best_plays(), 5))

        together = look_ahead(options, among, Random(1), deals=12)

        assert look_ahead(options, among[3:4], Random(1), deals=12) == pytest.approx(together[3:4])


def test_a_play_that_denies_a_reply_gets_the_credit():
    double_word = Layout("." * 114 + "D" + "." * 110)
    at = with_unseen(replace(position("XT", across("BA")), layout=double_word), "Z" * 40)
    options = Options(at, graph("ba bat bax baxz"))
    among = list(options.best_plays())

    bax, bat = look_ahead(options, among, Random(1))

    assert [text_of(it.action) for it in among] == ["X", "T"]
    assert bat > bax


def test_hopeless_options_cost_only_the_first_round(game):
    options, budget = game[4], Budget(plays=12, racks=160, endgame_plays=0, work=10**9)
    best, poor = next(options.best_plays()), list(islice(options.best_plays(-options.worth), 11))
    generator = options.plays.generator

    def work_of(thinking):
        before = generator.work
        return thinking(), generator.work - before

    _, first_round = work_of(lambda: look_ahead(options, [*poor, best], Random(1), deals=10))
    dealer = Dealer(options, Random(1))

    assert work_of(lambda: simulate(options, [*poor, best], budget, dealer)) == (best, first_round)


def test_whoever_passed_up_a_better_play_is_seldom_dealt_its_tile():
    at = with_unseen(position("E", across("CAT")), "ZZ" + "V" * 30)

    def zs_on_a_rack(words):
        options = Options(at, graph(words))
        dealer = Dealer(options, Random(1))
        dealer.infer(across("CAT"), guesses=500)
        deals = dealer.deal(1000)
        assert (np.sort(deals) == np.sort(options.unseen)).all()
        return (deals[:, :7] == options.plays.generator.tiles("Z")).sum(1).mean()

    # With nothing to learn, all seven tiles are by chance. Otherwise only the three that are new.
    assert zs_on_a_rack("cat") == pytest.approx(2 * 7 / 32, abs=0.05)
    assert zs_on_a_rack("cat catz") == pytest.approx(2 * 3 / 28, abs=0.05)
