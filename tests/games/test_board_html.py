import re

from games.display.board import render_board, render_tile
from games.rules.board import CENTRE, Square
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS, Tile

SPANISH = TILE_SETS["es"]


def labels(html):
    return re.findall(r'<td[^>]* aria-label="([^"]+)"', html)


def test_each_square_tells_its_name_bonus_tile_and_state():
    board = {CENTRE: Tile("CH"), Square(7, 11): Tile("Ñ", blank=True)}
    told = labels(render_board(STANDARD, board, SPANISH, marked=[Square(7, 11)]))
    assert len(told) == 225
    assert told[:2] == ["A1, triple letter", "B1"]
    assert told[112] == "H8, CH, 5 points"
    assert told[116] == "L8, blank as Ñ, 0 points, double word, just played"


def test_a_remembered_square_does_not_carry_over_to_another_game():
    board = {CENTRE: Tile("Q")}
    assert labels(render_board(STANDARD, board, SPANISH))[112] == "H8, Q, 5 points"
    assert labels(render_board(STANDARD, board, TILE_SETS["en"]))[112] == "H8, Q, 10 points"
    assert labels(render_board(STANDARD, {}, SPANISH))[112] == "H8, centre"


def test_a_rack_tile_tells_its_letter_and_value():
    assert 'aria-label="A, 1 point">A<sub>1</sub>' in render_tile("A", SPANISH)
    assert 'aria-label="blank, 0 points"></b>' in render_tile("?", SPANISH)
