from copy import copy
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from puzzles.display.leaderboard import day_table
from puzzles.models import AnswerSighting, Attempt, Record
from puzzles.queries.streaks import streak_of
from puzzles.rules.languages import ENGLISH
from puzzles.services.attempts import sweep_overdue
from puzzles.services.guests import forget_guests
from tests.commands import run
from tests.conftest import PASSWORD
from tests.downloads import download
from tests.puzzles.notation import LOSS, WIN
from tests.puzzles.playing import MONDAY, at, day, play, post, publish, url_of
from tests.racing import race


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


def test_a_guest_gets_a_review_and_is_then_asked_to_sign_up(client):
    reply = post(client, WIN)[-1]
    assert "1,640" in reply.context["ending"].share_text
    assert reply.text.index("The best possible score") < reply.text.index("Sign up to keep them")


@pytest.mark.parametrize(
    ("lines", "streak", "best", "played"),
    [
        ([WIN, WIN, WIN, WIN], 4, 4, 4),
        ([WIN, WIN, "", WIN], 1, 2, 3),
        ([WIN, LOSS, WIN, WIN], 2, 2, 4),
        ([WIN, "FANCY", WIN, WIN], 2, 2, 4),  # abandoned, and not yet stored as lost
        ([WIN, WIN, "FANCY", WIN], 3, 3, 3),  # still open
    ],
)
def test_signing_up_keeps_the_figures_that_a_guest_saw(client, travel, lines, streak, best, played):
    publish(day(2), day(3))
    for n, line in enumerate(lines):
        travel(at(n))
        post(client, line, on=day(n))

    def figures():
        page = client.get("/wordif/statistics/").context
        return page["streak"].current, page["streak"].best, page["statistics"], page["chart"]

    ending, seen = client.get("/wordif/").context["ending"], figures()
    assert (ending.streak, ending.best_streak, ending.statistics) == seen[:3]
    assert (*seen[:2], seen[2].totals.played) == (streak, best, played)
    sign_up(client)
    assert Attempt.objects.filter(player=None).count() == 0
    assert figures() == seen


def test_a_guest_has_statistics_once_they_have_played_and_sees_only_their_own(client):
    post(Client(), WIN)
    assert client.get("/wordif/statistics/").url.startswith("/accounts/login/")
    post(client, LOSS)
    page = client.get("/wordif/statistics/").context
    assert (page["statistics"].totals.played, page["statistics"].best) == (1, 0)
    days = [cell for week in page["month"].weeks for cell in week if cell]
    assert [cell.date for cell in days if cell.can_open] == [MONDAY]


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
    assert streak_of(ENGLISH, alice, timezone.now()).current == 1
    [row] = day_table(ENGLISH, alice, [alice], MONDAY, timezone.now()).rows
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


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("own", "status"), [(LOSS, "ranked"), ("LAZY", "playing")])
def test_an_account_s_own_attempt_stands_and_the_guest_s_is_kept(client, alice, own, status):
    play(alice, own)
    post(client, WIN)
    sign_in(client)
    page = client.get("/wordif/")
    assert "Wordif of 2 Nov 2026, so its own attempt stands" in page.text
    assert '<a href="/wordif/statistics/#spares">' in page.text
    assert page.context["screen"].turns[0].text == "LAZY"

    page = client.get("/wordif/statistics/")
    assert "1,640 points" in page.text
    assert "FANCY, COZY, CRAZY, HEFTY, HAZY" in page.text
    assert (page.context["streak"].best, page.context["statistics"].best) == (0, 0)
    assert [cell.score for week in page.context["month"].weeks for cell in week if cell] == [0] * 30
    for period in ("day", "week", "all"):
        [row] = client.get("/leaderboard/", {"period": period}).context["rows"]
        assert (row.status, row.totals.points) == (status, 0)
    assert [row["score"] for row in download(alice)["wordif"]] == [0, 1640]
    assert "2 attempts: all agree" in run("verify_games")


def test_every_guest_attempt_at_a_date_is_kept_and_the_account_s_goes_on(alice, travel):
    play(alice, "FANCY")
    for line in (LOSS, "THORN"):
        post(browser := Client(), line)
        sign_in(browser)
    assert post(browser, WIN.removeprefix("FANCY"))[-1].context["ending"].standing.players == 1
    travel(at(3))
    sweep_overdue(timezone.now())
    assert list(Attempt.objects.order_by("pk").values_list("result", "unranked")) == [
        ("won", False),
        ("lost", True),
        ("playing", True),
    ]


def test_a_claim_that_meets_no_attempt_of_the_account_says_nothing(client, alice):
    post(client, WIN)
    sign_in(client)
    assert "stands" not in client.get("/wordif/").text


def first_word(client):
    """A twin of the browser as it is now, and a call that sends the first word from it."""
    screen = client.get("/wordif/").context["screen"]
    fields = {"number": 0, "grid": screen.grid, "do": "word", "text": "FANCY"}
    twin = Client(headers={"HX-Request": "true"})
    twin.cookies = copy(client.cookies)
    return twin, lambda: twin.post(screen.action_url, fields).status_code


@pytest.mark.django_db(transaction=True)
def test_a_first_word_sent_many_times_at_once_makes_one_attempt(client):
    twins, sends = zip(*(first_word(client) for _ in range(4)), strict=True)
    assert sorted(race(*sends)) == [200, 409, 409, 409]
    assert Attempt.objects.get().words == "FANCY"
    # The browser keeps the cookie of whichever reply came last.
    assert {twin.get("/wordif/").context["screen"].number for twin in twins} == {1}


def test_a_first_word_whose_reply_was_lost_is_still_the_guest_s(client, alice):
    first_word(client)[1]()
    assert client.get("/wordif/").context["screen"].number == 1
    sign_in(client)
    assert Attempt.objects.get().player == alice


def test_a_guest_who_keeps_playing_loses_nothing(client, alice, travel):
    publish(day(100))
    post(client, WIN)
    travel(at(100))
    post(client, WIN, on=day(100))
    travel(at(190))
    forget_guests(timezone.now())
    del client.cookies["csrftoken"]
    sign_in(client)
    assert alice.attempts.count() == 2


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
