from dataclasses import replace
from random import Random

import pytest

from games.engine.choices import Analysis, Choice
from games.engine.luck import Draw, last_draw, luck_of
from games.engine.margins import Split
from games.engine.options import Options
from games.rules.turns import Pass, Play, Swap, Turn
from tests.games.engine.positions import PLAIN, across, graph, position, with_unseen

WORDS = graph("at rat retains")


def luck(rack, unseen, drawn, returned="", draws=200):
    at = with_unseen(replace(position(rack), layout=PLAIN), unseen)
    return luck_of(Draw(tuple(drawn), tuple(returned)), Options(at, WORDS), Random(1), draws)


def test_the_luck_of_every_possible_draw_sums_to_nothing():
    # One tile in ten gives the bingo.
    lucky, unlucky = luck("RETAINS", "V" * 9, "S"), luck("RETAINV", "V" * 8 + "S", "V")

    assert lucky > 30
    assert lucky + 9 * unlucky == pytest.approx(0)


def test_a_draw_that_could_not_have_been_otherwise_is_no_luck():
    assert luck("RETAINS", "S" * 9, "S") == pytest.approx(0)
    assert luck("RETAINS", "V" * 9, "") == 0


def test_the_tiles_that_a_swap_put_back_could_not_have_been_drawn():
    assert luck("RETAINS", "S" * 14 + "V", "S", returned="V") == pytest.approx(0)
    assert luck("RETAINS", "S" * 14 + "V", "S") > 0


def test_the_last_draw_is_the_players_own_and_at_first_the_deal():
    rack, theirs = tuple("RETAINS"), (Play(across("AT")), Turn(None, drawn=("X", "Y")))
    swap = (Swap(("Q",)), Turn(None, drawn=("S",)))

    assert last_draw(rack, []) == last_draw(rack, [theirs]) == Draw(rack)
    assert last_draw(rack, [swap, theirs]) == Draw(("S",), ("Q",))


def test_a_margin_splits_the_same_from_both_sides():
    turns = [(30, -10), (4, 20), (31, -8)]
    analyses = [Analysis(Choice(Pass(), 0, (), cost), (), luck) for cost, luck in turns]

    first, second = Split.of(analyses, 0, -90), Split.of(analyses, 1, 90)

    assert (first.tiles, first.choices, first.rest) == (-38, -57, 5)
    assert (second.tiles, second.choices, second.rest) == (38, 57, -5)
    assert (first.own.lost_a_turn, first.other.lost_a_turn) == (30.5, 4)
