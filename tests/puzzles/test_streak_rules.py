from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.rules.streaks import Dates, best_streak, current_streak

TODAY = date(2026, 12, 25)


def streaks(history):
    """`history` ends today: W won, x failed, e excused, E won on an excused date."""
    days = {TODAY - timedelta(n): mark for n, mark in enumerate(reversed(history))}
    won = Dates.of(day for day, mark in days.items() if mark in "WE")
    due = Dates.of(day for day, mark in days.items() if mark in "Wx")
    return current_streak(TODAY, won, due), best_streak(TODAY, won, due)


@pytest.mark.parametrize(
    ("history", "expected"),
    [("", (0, 0)), ("WWW", (3, 3)), ("WWxW", (1, 2)), ("WWx", (0, 2)), ("WeeEWe", (3, 3))],
)
def test_streaks_count_wins_between_failures(history, expected):
    assert streaks(history) == expected


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("WxeE", max_size=200))
def test_bits_agree_with_counting_by_eye(history):
    runs = [len(run) for run in history.replace("e", "").split("x")]
    assert streaks(history) == (runs[-1], max(runs))


def test_a_win_on_a_later_date_is_not_counted_yet():
    won = Dates.of([TODAY, TODAY + timedelta(1)])
    assert current_streak(TODAY, won, won) == best_streak(TODAY, won, won) == 1
