import pytest
from django.utils import timezone

from players.models import Notice
from players.services import vacations
from puzzles.queries.streaks import streak_of
from puzzles.rules.languages import ENGLISH
from puzzles.services.reminders import remind_of_streaks
from tests.puzzles.notation import LOSS, WIN
from tests.puzzles.playing import at, day, play, publish


@pytest.fixture(autouse=True)
def _won_on_the_first_day(alice, travel):
    travel(at(0))
    publish(*map(day, range(22)))
    play(alice, WIN)
    travel(at(1))


def streak(player):
    return streak_of(ENGLISH, player, timezone.now()).current


def test_vacation_carries_a_streak_and_the_reminder_waits_for_its_end(alice, travel):
    vacations.book(alice, day(1), day(20))
    play(alice, WIN, on=day(1))
    for days, reminders in [(2, 0), (21, 1)]:
        travel(at(days, 21))
        remind_of_streaks(timezone.now())
        assert (streak(alice), Notice.objects.count()) == (2, reminders)


def test_vacation_undoes_no_loss(alice):
    play(alice, LOSS, on=day(1))
    vacations.book(alice, day(1), day(2))
    assert streak(alice) == 0


def test_profile_says_when_they_are_back(alice, bob, client_for, travel):
    vacations.book(alice, day(2), day(2))
    assert "On vacation" not in client_for(bob).get("/players/alice/").text
    travel(at(2))
    assert "On vacation until" in client_for(bob).get("/players/alice/").text
