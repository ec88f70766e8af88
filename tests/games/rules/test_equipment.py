from collections import Counter
from random import Random

import pytest

from games.rules.bag import Bag
from games.rules.board import CENTRE, SQUARES, Square
from games.rules.layouts import STANDARD, Bonus, random_layout
from games.rules.tiles import TILE_SETS
from games.rules.turns import deal


@pytest.mark.parametrize("language", TILE_SETS)
def test_each_set_has_its_number_of_tiles_and_two_blanks(language):
    tiles = TILE_SETS[language].tiles
    assert (len(tiles), tiles.count("?")) == (102 if language == "de" else 104, 2)


def test_the_standard_board_is_symmetric_with_a_plain_centre():
    assert STANDARD[CENTRE] is Bonus.NONE
    assert Counter(STANDARD.squares) == {".": 161, "d": 24, "t": 20, "D": 12, "T": 8}
    for row, column in SQUARES:
        mirrored = {STANDARD[Square(column, row)], STANDARD[Square(14 - row, column)]}
        assert mirrored == {STANDARD[Square(row, column)]}


def test_random_boards_have_fixed_counts_and_use_every_square_but_the_centre():
    layouts = [random_layout(Random(seed)) for seed in range(60)]
    for layout in layouts:
        assert Counter(layout.squares) == {".": 163, "d": 23, "t": 18, "D": 12, "T": 9}
    plain = [square for square in SQUARES if all(one[square] is Bonus.NONE for one in layouts)]
    assert plain == [CENTRE]


def test_the_draw_procedure_never_changes():
    """Stored games are replayed from their seeds."""
    state = deal(TILE_SETS["en"], STANDARD, bytes(range(32)))
    assert ["".join(rack) for rack in state.racks] == ["SAEQNUH", "FWSBTEN"]


def test_every_tile_is_as_likely_to_be_drawn():
    firsts = Counter(Bag(seed.to_bytes(32), tuple("ABCD")).draw(1)[0] for seed in range(4000))
    assert all(900 < count < 1100 for count in firsts.values())


@pytest.mark.parametrize("length", [0, 31, 33])
def test_a_seed_is_exactly_32_bytes(length):
    with pytest.raises(ValueError, match="32 bytes"):
        Bag(bytes(length), ())


def test_printing_a_state_shows_no_secret():
    shown = repr(deal(TILE_SETS["en"], STANDARD, b"s" * 32))
    assert "sss" not in shown
    assert "'" not in shown
