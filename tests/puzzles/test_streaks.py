from datetime import timedelta

import pytest
from django.utils import timezone

from core.refusals import Refused
from players.models import Notice, Outage
from players.notices.wording import wording_of
from players.services.time_zones import change_time_zone
from puzzles.display.summary import summary_of
from puzzles.models import Puzzle
from puzzles.queries.streaks import streak_of
from puzzles.queries.visitors import Visitor
from puzzles.rules.languages import ENGLISH
from puzzles.services.reminders import remind_of_streaks
from tests.puzzles.notation import LOSS, WIN
from tests.puzzles.playing import at, day, play, publish, url_of

REST = WIN.removeprefix("FANCY")


@pytest.fixture(autouse=True)
def _puzzles(db):
    publish(*map(day, range(-1, 8)))


@pytest.fixture
def live(alice, travel):
    """Alice's days from Monday: W a win, L a loss, o one word, and - nothing."""

    def spend(days):
        for n, mark in enumerate(days):
            travel(at(n))
            play(alice, {"W": WIN, "L": LOSS, "o": "FANCY", "-": ""}[mark])

    return spend


def streak(player):
    return streak_of(ENGLISH, player, timezone.now()).current


@pytest.mark.parametrize(
    ("days", "current", "best"),
    [
        ("WWW", 3, 3),
        ("WW-", 2, 2),
        ("WW--", 0, 2),
        ("WWL", 0, 2),
        ("WWL-", 0, 2),
        ("WW-W", 1, 2),
        ("WWo-", 2, 2),
        ("WWo--", 0, 2),
        ("Wo-W", 1, 1),
    ],
)
def test_the_streak_is_right_with_no_task_run(alice, live, days, current, best):
    live(days)
    found = streak_of(ENGLISH, alice, timezone.now())
    assert (found.current, found.best) == (current, best)


def test_an_abandoned_puzzle_holds_the_streak_only_until_it_expires(alice, live, travel):
    live("WoW")
    assert streak(alice) == 2
    travel(at(3, 0))
    assert streak(alice) == 1


def test_finishing_yesterdays_puzzle_after_todays_joins_them(alice, live):
    live("WoW")
    play(alice, REST, on=day(1))
    assert streak(alice) == 3


def test_neither_playing_on_nor_the_archive_mends_a_streak(alice, live):
    live("W-LW")
    play(alice, WIN, on=day(1))
    play(alice, f"play_on {WIN}", on=day(2))
    assert streak(alice) == 1


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"published_at": at(0, 10, 0)}, 1),  # midnight in Kiribati
        ({"published_at": at(0, 10, 1)}, 2),
        ({"withdrawn_at": at(5)}, 2),
        ({"date": None}, 2),
    ],
)
def test_a_late_withdrawn_or_missing_puzzle_is_excused(alice, live, change, expected):
    live("W-W")
    Puzzle.objects.filter(date=day(1)).update(**change)
    assert streak(alice) == expected


def test_a_win_on_an_excused_date_counts(alice, live):
    live("WWW")
    Puzzle.objects.filter(date=day(1)).update(withdrawn_at=at(2))
    assert streak(alice) == 3


@pytest.mark.parametrize(
    ("stretches", "expected"),
    [
        ([(at(1, 3), at(1, 9))], 1),
        ([(at(1, 3), at(1, 9, 1))], 2),
        ([(at(1, 1), at(1, 5)), (at(1, 15), at(1, 18))], 2),
        ([(at(0, 20), at(1, 5))], 1),
    ],
)
def test_over_six_hours_of_down_time_excuse_a_date(alice, live, stretches, expected):
    live("W-W")
    Outage.objects.bulk_create(Outage(began=began, ended=ended) for began, ended in stretches)
    assert streak(alice) == expected


def test_an_outage_of_two_days_does_not_expire_an_open_attempt(alice, live, travel):
    live("Wo")
    Outage.objects.create(began=at(1, 22), ended=at(3, 22))
    travel(at(3, 23))
    play(alice, REST, on=day(1))
    assert streak(alice) == 2


def test_moving_keeps_an_excuse_from_the_old_zone(alice, live):
    live("W-W")
    Outage.objects.create(began=at(1, 0), ended=at(1, 7))
    change_time_zone(alice, "America/New_York")
    assert streak(alice) == 2


def test_a_date_jumped_over_by_moving_east_is_excused(make_player, travel):
    travel(at(0, 10, 30))  # Sunday 23:30 in Samoa, Tuesday 00:30 in Kiribati
    cara = make_player("cara", time_zone="Pacific/Pago_Pago")
    play(cara, WIN)
    change_time_zone(cara, "Pacific/Kiritimati")
    assert play(cara, WIN).date == day(1)
    assert streak(cara) == 2


def test_moving_east_does_not_undo_a_loss(alice, live):
    live("WL")
    change_time_zone(alice, "Pacific/Kiritimati")
    assert streak(alice) == 0


def test_moving_west_gives_no_second_attempt(alice, live, travel):
    live("W")
    travel(at(1, 1))
    play(alice, WIN)
    change_time_zone(alice, "America/Los_Angeles")
    with pytest.raises(Refused):
        play(alice, "FANCY")
    assert streak(alice) == 2


def test_the_summary_has_today_the_streak_and_what_is_unfinished(alice, live):
    live("Wo-")
    play(alice, "FANCY +N")
    summary = summary_of(ENGLISH, Visitor(alice), at(2, 23))
    assert (summary.result, summary.boxes) == ("playing", ["N", "", "", "", ""])
    assert (summary.streak, summary.unfinished, summary.seconds_to_next) == (1, day(1), 3600)


def test_a_day_on_which_the_clocks_go_back_has_25_hours(make_player):
    visitor = Visitor(make_player("cara", time_zone="America/New_York"))
    assert visitor.seconds_to_next_puzzle(at(-1, 4)) == 25 * 3600


@pytest.mark.parametrize(
    ("days", "hour", "opens"),
    [
        ("W-", 20, "/wordif/"),
        ("W-", 19, None),
        ("WW", 21, None),
        ("W--", 21, None),
        ("WoW", 21, url_of(day(1))),
    ],
)
def test_a_streak_that_ends_at_midnight_gets_one_reminder(live, travel, days, hour, opens):
    live(days)
    for minute in (0, 30):
        travel(at(len(days) - 1, hour, minute))
        remind_of_streaks(timezone.now())
    paths = [wording_of(notice).path for notice in Notice.objects.all()]
    assert paths == ([opens] if opens else [])


@pytest.mark.parametrize("wins", [True, False])
def test_a_reminder_is_dropped_after_a_win_or_after_midnight(alice, live, travel, wins):
    live("W")
    travel(at(1, 21))
    remind_of_streaks(timezone.now())
    if wins:
        play(alice, WIN)
    else:
        travel(timedelta(hours=4))
    assert wording_of(Notice.objects.get()) is None
