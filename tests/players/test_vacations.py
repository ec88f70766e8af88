from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from core.refusals import Refused
from players.models import Vacation
from players.queries import vacations
from players.queries.vacations import away_until, days_left
from players.services.time_zones import change_time_zone
from players.services.vacations import book, end
from tests.racing import race

PAGE = "/settings/vacation/"


def march(day):
    return date(2027, 3, day)


def utc(day, hour, month=3):
    return datetime(2027, month, day, hour, tzinfo=UTC)


@pytest.fixture
def sven(make_player, travel):
    """In Stockholm, at 13:00 on 10 March. Summer time begins there on the 28th."""
    travel(utc(10, 12))
    return make_player("sven", time_zone="Europe/Stockholm")


def code_of(action, *arguments):
    try:
        action(*arguments)
    except Refused as refusal:
        return refusal.code
    return None


def test_days_are_whole_days_of_the_players_zone(sven):
    vacation = book(sven, march(27), march(28))
    assert (vacation.began, vacation.ended) == (utc(26, 23), utc(28, 22))
    assert days_left(sven, 2027) == 19
    assert away_until([sven.pk], utc(26, 22)) == away_until([sven.pk], utc(28, 22)) == {}
    assert away_until([sven.pk], utc(26, 23)) == {sven.pk: utc(28, 22)}


def test_vacation_from_today_begins_now_and_costs_the_day(sven):
    before = timezone.now()
    assert before <= book(sven, march(10), march(10)).began <= timezone.now()
    assert days_left(sven, 2027) == 20


@pytest.mark.parametrize(
    ("first", "last", "code"),
    [
        (march(9), march(11), "vacation_in_the_past"),
        (date.min, date.max, "vacation_in_the_past"),
        (march(12), march(11), "vacation_backwards"),
        (march(11), date.max, "vacation_too_far_ahead"),
        (march(19), march(20), "vacation_overlaps"),
        (march(21), march(23), "vacation_overlaps"),
        (march(11), march(30), "vacation_overlaps"),
        (date(2027, 6, 1), date(2027, 6, 20), "vacation_beyond_allowance"),
        (date(2027, 12, 31), date(2028, 1, 22), "vacation_beyond_allowance"),
    ],
)
def test_impossible_days_are_refused_for_their_cause(sven, first, last, code):
    book(sven, march(20), march(21))
    assert code_of(book, sven, first, last) == code
    assert Vacation.objects.count() == 1


def test_each_calendar_year_has_its_own_days(sven):
    book(sven, date(2027, 12, 11), date(2028, 1, 21))
    assert (days_left(sven, 2027), days_left(sven, 2028)) == (0, 0)


def test_ending_early_gives_back_the_days_not_begun(sven, travel):
    running, coming = book(sven, march(10), march(16)), book(sven, march(17), march(18))
    assert away_until([sven.pk], timezone.now()) == {sven.pk: utc(18, 23)}
    travel(utc(11, 23))  # The 12th has just begun.
    end(sven, running.pk)
    assert (days_left(sven, 2027), away_until([sven.pk], timezone.now())) == (16, {})
    end(sven, coming.pk)
    assert vacations.days_taken(sven) == {march(10), march(11), march(12)}
    assert {code_of(end, sven, one.pk) for one in (running, coming)} == {"vacation_over"}


def test_day_is_paid_for_once_and_a_repeat_books_nothing(sven):
    end(sven, book(sven, march(10), march(10)).pk)
    assert book(sven, march(10), march(30)) == book(sven, march(10), march(30))
    assert days_left(sven, 2027) == 0


def test_moving_neither_stretches_a_vacation_nor_makes_two_overlap(sven, travel):
    first = book(sven, march(10), march(12))
    change_time_zone(sven, "Pacific/Auckland")
    second = book(sven, march(13), march(13))
    first.refresh_from_db()
    assert (first.ended, second.began, second.ended) == (utc(12, 23), utc(12, 23), utc(13, 11))
    change_time_zone(sven, "Pacific/Pago_Pago")
    travel(utc(12, 2))  # the 12th in Stockholm, and still the 11th in Pago Pago
    end(sven, first.pk)
    assert days_left(sven, 2027) == 17


@pytest.mark.database
@pytest.mark.django_db(transaction=True)
def test_bookings_at_once_stay_within_the_allowance(sven):
    firsts = [date(2027, month, 1) for month in (4, 5, 6, 7, 8)]
    race(*(lambda day=day: code_of(book, sven, day, day + timedelta(9)) for day in firsts))
    assert days_left(sven, 2027) == 1


def test_page_books_explains_and_ends(sven, bob, client_for):
    client = client_for(sven)

    def post(**sent):
        return client.post(PAGE, sent, follow=True).text

    assert "today is 10 March 2027" in post(first_day="2027-03-09", last_day="2027-03-10")
    too_long = post(first_day="2027-03-10", last_day="2027-03-31")
    assert "That takes 22 days in 2027, and you have 21 left." in too_long
    assert 'value="2027-03-31"' in too_long
    assert "Enter a valid date" in post(first_day="2027-02-30", last_day="2027-03-10")
    assert "until Sat 13 Mar, 00:00" in post(first_day="2027-03-10", last_day="2027-03-12")

    pk = Vacation.objects.get().pk
    assert "already over" in client_for(bob).post(PAGE, {"end": pk}, follow=True).text
    assert "already over" in post(end=10**30)
    assert "could not be understood" in post(end="all")
    assert "You are on vacation" not in post(end=pk)
