from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from puzzles.guests import forget_guests
from puzzles.leaderboard import day_table
from puzzles.models import AnswerSighting, Attempt, Record
from puzzles.streaks import streak_of
from tests.conftest import PASSWORD
from tests.puzzles.notation import LOSS, WIN
from tests.puzzles.playing import MONDAY, at, day, play, post, publish, url_of


@pytest.fixture(autouse=True)
def puzzle(travel):
    travel(at(0))
    return publish(MONDAY, day(1), day(-1))


def sign_in(client):
    client.post("/accounts/login/", {"login": "alice", "password": PASSWORD})


def sign_up(client):
    fields = {"username": "cara", "email": "cara@example.org", "password1": PASSWORD}
    client.post("/accounts/signup/", fields)


def test_looking_at_the_puzzle_stores_nothing(client):
    assert client.get("/wordif/").status_code == 200
    assert not Session.objects.exists()


def test_a_guest_gets_a_result_but_no_review(client):
    reply = post(client, WIN)[-1]
    assert "1,640" in reply.context["after"].share_text
    assert reply.context["after"].review is None


def test_guests_do_not_share_an_attempt(client):
    post(client, "FANCY")
    assert Client().get("/wordif/").context["screen"].number == 0


def test_a_guest_can_finish_yesterdays_puzzle_but_not_open_the_archive(client, travel):
    post(client, "FANCY")
    travel(at(1))
    assert post(client, "+N")[-1].status_code == 200
    assert client.get(url_of(day(-1))).status_code == 404


def test_signing_in_keeps_the_attempt_for_the_streak_and_marks_it(client, alice):
    post(client, WIN)
    sign_in(client)
    assert streak_of(alice, timezone.now()).current == 1
    [row] = day_table(alice, [alice], MONDAY, timezone.now()).rows
    assert (row.rank, row.as_guest) == (1, True)
    assert "played as a guest" in client.get("/leaderboard/").text


@pytest.mark.parametrize("period", ["week", "month", "all"])
def test_a_sum_says_how_many_of_its_days_were_played_as_a_guest(client, alice, travel, period):
    play(alice, WIN, on=day(-1))
    for n, line in enumerate([WIN, "FANCY"]):
        travel(at(n))
        client.logout()
        post(client, line, on=day(n))
        sign_in(client)
    assert "1 played as a guest" in client.get("/leaderboard/", {"period": period}).text
    travel(at(3))  # The second is abandoned by now, and counts as a loss.
    assert "2 played as a guest" in client.get("/leaderboard/", {"period": period}).text


def test_the_migration_counts_the_guest_plays_that_were_stored_before(client, alice, bob, travel):
    post(client, WIN)
    travel(at(1))
    post(client, "FANCY", on=day(1))
    sign_in(client)
    play(bob, WIN)
    Record.objects.update(guest_plays=0)
    import_module("puzzles.migrations.0002_guest_plays")._count_guest_plays(apps, None)
    assert dict(Record.objects.values_list("player", "guest_plays")) == {alice.pk: 1, bob.pk: 0}


def test_signing_up_keeps_a_half_played_attempt(client):
    post(client, "FANCY +N")
    sign_up(client)
    post(client, WIN.removeprefix("FANCY +N"))
    assert Attempt.objects.values_list("player__username", "score").get() == ("cara", 1640)


def test_the_attempt_is_kept_before_the_address_is_verified(client, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    post(client, WIN)
    sign_up(client)
    assert Attempt.objects.get().player.username == "cara"


def test_an_account_that_has_an_attempt_keeps_its_own(client, alice):
    play(alice, LOSS)
    post(client, WIN)
    sign_in(client)
    assert Attempt.objects.values_list("player", "result").get() == (alice.pk, "lost")


def test_an_editor_is_unranked_as_a_guest_too(client, alice, puzzle):
    AnswerSighting.objects.create(puzzle=puzzle, player=alice)
    post(client, WIN)
    sign_in(client)
    assert Attempt.objects.get().unranked


def test_the_host_can_turn_guest_play_off(client, settings):
    settings.GUEST_PLAY = False
    for reply in (client.get("/wordif/"), client.post(f"{url_of(MONDAY)}?guest")):
        assert reply.url.startswith("/accounts/login/")


def test_only_old_unclaimed_attempts_are_forgotten(client, alice):
    post(client, WIN)
    play(alice, WIN)
    forget_guests(at(170))
    assert Attempt.objects.count() == 2
    forget_guests(at(190))
    assert Attempt.objects.get().player == alice
