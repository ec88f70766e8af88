import pytest

from competitions.rules.tables import Ended, Result, table


@pytest.mark.parametrize(
    ("scores", "ended", "loser", "points", "margin"),
    [
        ((400, 350), Ended.BOARD, None, (2, 0), 50),
        ((300, 300), Ended.BOARD, None, (1, 1), 0),
        ((10, 11), Ended.CLOSED, None, (0, 2), -1),
        ((0, 0), Ended.CLOSED, None, (1, 1), 0),
        ((300, 20), Ended.RESIGNED, 1, (0, 2), -100),
        ((300, 20), Ended.TIMED_OUT, 2, (2, 0), 280),
        ((0, 0), Ended.FORFEIT, 2, (2, 0), 100),
        ((90, 20), Ended.BOTH_FORFEIT, None, (0, 0), 0),
    ],
)
def test_what_each_ending_is_worth(scores, ended, loser, points, margin):
    result = Result((1, 2), scores, ended, loser)

    assert (result.points_of(1), result.points_of(2)) == points
    assert (result.margin_of(1), result.margin_of(2)) == (margin, -margin)


def test_a_bye_is_two_points_and_fifty():
    first, _ = table([1, 2], [], byes=[2])

    assert (first.player, first.points, first.spread) == (2, 2, 50)


def test_equals_are_parted_by_their_own_games_or_share_a_rank_in_the_order_given():
    results = [Result((1, 2), (0, 10)), Result((1, 3), (10, 0)), Result((2, 4), (0, 10))]

    rows = table([6, 1, 2, 3, 4, 5], results)

    ranks = [(row.player, row.rank) for row in rows]
    assert ranks == [(4, 1), (2, 2), (1, 3), (6, 4), (5, 4), (3, 6)]


def test_only_more_than_half_lost_on_time_or_by_forfeit_ends_an_entry():
    def lapses(*endings):
        results = [Result((1, 2), ended=one, loser=1 if one.has_loser else None) for one in endings]
        return [row.player for row in table([1, 2], results) if row.must_enter_again]

    assert lapses(Ended.TIMED_OUT, Ended.RESIGNED) == []
    assert lapses(Ended.TIMED_OUT, Ended.BOTH_FORFEIT, Ended.BOARD) == [1]
