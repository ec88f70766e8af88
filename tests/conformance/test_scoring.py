import pytest

from games.rules.board import Placement, Square, parse_board
from games.rules.layouts import Layout
from games.rules.plays import check_placement
from games.rules.scoring import score_play
from games.rules.tiles import Tile
from tests.conformance.cases import read_cases

CASES = read_cases("scoring.jsonl")


@pytest.mark.parametrize("case", CASES, ids=[case.get("id") for case in CASES])
def test_a_recorded_play_is_legal_and_scores_as_recorded(case):
    board = parse_board(case["board"])
    placements = [Placement(Square(r, c), Tile.parse(tile)) for r, c, tile in case["tiles"]]
    check_placement(board, placements)
    layout = Layout.from_rows(case["layout"])
    score = score_play(board, placements, layout, case["values"], case["bingo"])
    assert score.points == case["points"]
