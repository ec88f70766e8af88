from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.display.clock import Halt, clock_view
from games.models.notice_kinds import NoticeKind
from games.rules.turns import Pass, Swap
from games.services.reminders import remind_of_deadlines
from games.services.starting import Arrangement
from games.services.sweeping import sweep_stale_turns
from games.services.turns import give_time, up_to_date
from players.models import Heartbeat, Notice, Outage
from players.services import vacations
from tests.games.tables import move, new_game, stored
from tests.games.test_game_page import words_of

HOUR = timedelta(hours=1)


def june(day, hour=0):
    return datetime(2027, 6, day, hour, tzinfo=UTC)


@pytest.fixture(autouse=True)
def at(db, time_machine):
    """Sets the clock, with the site up all the while. It begins at noon on 1 June."""

    def at(moment):
        time_machine.move_to(moment, tick=False)
        Heartbeat.objects.update_or_create(part="web", defaults={"at": moment})

    at(june(1, 12))
    return at


def book(player, first, last):
    return vacations.book(player, date(2027, 6, first), date(2027, 6, last))


def deadline(game):
    return up_to_date([stored(game)])[0].deadline


def reminders():
    remind_of_deadlines()
    return Notice.objects.filter(kind=NoticeKind.DEADLINE).count()


def swap(game):
    game = stored(game)
    return move(game, Swap(tuple(game.mover.rack[:1])))


def test_a_bank_pays_for_time_beyond_the_allowance(alice, bob, client_for, at):
    game = new_game(alice, bob, clock="8h+48h")
    for hours, left in [(3, 48), (11, 45), (20, 33)]:
        at(timezone.now() + hours * HOUR)
        game = swap(swap(game))
        assert game.pair[0].bank == left * HOUR
    assert game.deadline == timezone.now() + 41 * HOUR
    page = words_of(client_for(bob).get(game.get_absolute_url()))
    assert "Bank 33 h" in page
    assert "Bank 48 h" in page


def test_a_day_given_spares_the_bank_and_never_fills_it(alice, bob, at):
    game = new_game(alice, bob, clock="8h+48h")
    give_time(game.pk, bob, 0, 0)
    at(timezone.now() + 20 * HOUR)
    assert swap(game).pair[0].bank == 48 * HOUR


def test_with_an_empty_bank_the_reminder_waits_for_half_of_the_allowance(alice, bob, at):
    game = new_game(alice, bob, clock="8h+48h")
    at(game.deadline)
    game = swap(swap(game))
    at(game.deadline - 5 * HOUR)
    assert (reminders(), clock_view(game, timezone.now()).urgent) == (0, False)
    at(game.deadline - 3 * HOUR)
    assert (reminders(), clock_view(game, timezone.now()).urgent) == (1, True)


def test_a_vacation_carries_a_24_hour_game_over_three_days(alice, bob, client_for, at):
    game = new_game(alice, bob, clock="24h")
    book(alice, 2, 4)
    assert stored(game).deadline == june(5, 12)
    for day in (2, 3, 4):
        at(june(day, 13))
        sweep_stale_turns()
        assert (reminders(), clock_view(stored(game), timezone.now()).halt) == (0, Halt.VACATION)
    his = client_for(bob)
    assert "alice is on vacation, and back on 5 June." in his.get(game.get_absolute_url()).text
    assert "On vacation, back on 5 June" in his.get("/wordfeud/").text
    at(june(5, 11))
    sweep_stale_turns()
    assert (reminders(), stored(game).is_over) == (1, False)
    at(june(5, 13))
    sweep_stale_turns()
    assert stored(game).ending == "timed_out"


def test_one_who_is_away_may_move_and_the_others_clock_runs(alice, bob, at):
    game = new_game(alice, bob, clock="24h")
    book(alice, 1, 4)
    at(june(3))
    assert move(game, Pass()).deadline == june(4)
    assert move(game, Pass()).deadline == june(6)


def test_ending_or_cancelling_a_vacation_brings_the_deadline_back(alice, bob, at):
    game = new_game(alice, bob, clock="24h")
    vacations.end(alice, book(alice, 2, 9).pk)
    assert stored(game).deadline == game.deadline
    away = book(alice, 2, 9)
    at(june(3, 6))
    vacations.end(alice, away.pk)
    assert stored(game).deadline == june(3, 18)


def test_a_vacation_saves_no_game_that_is_already_lost(alice, bob, at):
    game = new_game(alice, bob, clock="24h")
    at(june(2, 13))
    book(alice, 2, 9)
    sweep_stale_turns()
    assert stored(game).ending == "timed_out"


@pytest.mark.parametrize(
    "terms",
    [{"allows_vacation": False}, {"clock": "20+0"}, {"arrangement": Arrangement("Cup", "/")}],
)
def test_some_games_take_no_vacation(alice, bob, terms):
    game = new_game(alice, bob, **terms)
    book(alice, 1, 9)
    assert deadline(game) == game.deadline


def test_where_a_vacation_and_an_outage_overlap_the_time_counts_once(alice, bob, at):
    game = new_game(alice, bob, clock="24h")
    book(alice, 2, 2)
    at(june(3, 6))
    Outage.objects.create(began=june(2, 20), ended=june(3, 5))
    assert deadline(game) == deadline(game) == june(3, 17)


def test_an_outage_can_carry_a_deadline_into_a_vacation(alice, bob, at):
    game = new_game(alice, bob, clock="24h")
    book(alice, 3, 3)
    at(june(2, 14))
    Outage.objects.create(began=june(2), ended=june(2, 14))
    assert deadline(game) == june(4, 2)


def test_a_vacation_takes_nothing_from_the_bank(alice, bob, at):
    game = new_game(alice, bob, clock="8h+48h")
    book(alice, 2, 9)
    at(june(7))
    assert clock_view(stored(game), timezone.now()).banks == ("Bank 44 h", "Bank 48 h")
    assert swap(game).pair[0].bank == 44 * HOUR


def test_one_who_was_reminded_before_a_vacation_is_reminded_after_it(alice, bob, at):
    new_game(alice, bob, clock="24h")
    at(june(2, 1))
    assert reminders() == 1
    book(alice, 2, 4)
    assert reminders() == 1
    at(june(5, 1))
    assert reminders() == 2
