"""The position of the day and the rated stream, as a visitor meets them."""

import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
from django.test import Client

from tests.racing import race
from tests.training.posing import AS_GOOD, NO_WORD, RIGHT, WRONG, exercise
from training.models import Exercise, Solver, Try
from training.rules.outcomes import Step
from training.services import solving
from words.models import BlockedWord
from words.services.removals import changing_blocklist

TODAY = date(2027, 3, 10)
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _noon(time_machine, monkeypatch):
    time_machine.move_to(datetime(2027, 3, 10, 12, tzinfo=UTC))
    monkeypatch.setattr(solving, "restock_stream", lambda language: None)


def deal(client):
    return client.post("/training/rated/en/")["Location"]


def rating_of(player):
    return Solver.objects.get(player=player).points


@pytest.mark.parametrize("tiles", [RIGHT, AS_GOOD])
def test_a_right_first_play_raises_the_solver_and_lowers_the_position(alice, client_for, tiles):
    posed, client = exercise(), client_for(alice)
    reply = client.post(deal(client), {"tiles": tiles})
    posed.refresh_from_db()
    assert "Solved!" in reply.text
    assert ("That is as good as" in reply.text) == (tiles == AS_GOOD)
    assert rating_of(alice) > 1500 > posed.mu
    assert f"+{rating_of(alice) - 1500}" in reply.text


def test_only_the_first_play_counts_whichever_tab_sends_the_next(alice, client_for):
    posed, client = exercise(), client_for(alice)
    address = deal(client)
    assert "The best choice scores 6 points." in client.post(address, {"tiles": WRONG}).text
    lowered = rating_of(alice)
    assert "You got there." in client_for(alice).post(address, {"tiles": RIGHT}).text
    client.post(address, {"tiles": RIGHT})
    posed.refresh_from_db()
    assert rating_of(alice) == lowered < 1500
    assert (posed.tried, posed.solved) == (1, 0)


def test_seeing_the_answer_counts_as_a_miss_and_cannot_be_made_good(alice, client_for):
    exercise()
    client = client_for(alice)
    address = deal(client)
    assert "G8 across" in client.post(address, {"show": 1}).text
    assert "Solved!" not in client.post(address, {"tiles": RIGHT}).text
    assert rating_of(alice) < 1500


@pytest.mark.parametrize(
    ("tiles", "said"),
    [(NO_WORD, "XAT is not in"), ("G8=B", "not on your rack"), ("A1=C", "touch"), ("", "one tile")],
)
def test_an_illegal_play_is_refused_and_uses_no_try(alice, client_for, tiles, said):
    exercise()
    client = client_for(alice)
    reply = client.post(deal(client), {"tiles": tiles})
    assert reply.status_code == 422
    assert said in reply.text
    assert Try.objects.get().outcome == "open"


def test_a_dealt_position_stays_until_it_is_tried_and_never_comes_again(alice, client_for):
    far, near, client = exercise(mu=1900), exercise(mu=1450), client_for(alice)
    assert deal(client) == deal(client) == near.get_absolute_url()
    client.post(near.get_absolute_url(), {"tiles": RIGHT})
    assert deal(client) == far.get_absolute_url()
    client.post(far.get_absolute_url(), {"show": 1})
    assert "being prepared" in client.post("/training/rated/en/", follow=True).text


def test_a_position_that_others_have_tried_goes_before_an_unused_one(alice):
    exercise(mu=1500)
    used = exercise(mu=1600, is_used=True)
    assert solving.deal(alice, "en") == used.pk


def test_a_rated_position_is_closed_to_all_whom_it_was_not_dealt(alice, bob, client_for):
    exercise()
    address = deal(client_for(alice))
    for client in (Client(), client_for(bob)):
        assert client.get(address).status_code == 404
        assert client.post(address, {"show": 1}).status_code == 404
        assert client.post(f"{address}draft/", {"tiles": RIGHT}).status_code == 404


def test_a_days_position_is_never_dealt_or_rated(alice, client_for):
    daily, client = exercise(TODAY), client_for(alice)
    assert solving.deal(alice, "en") is None
    assert "Solved!" in client.post(daily.get_absolute_url(), {"tiles": RIGHT}).text
    assert rating_of(alice) == 1500


def test_a_guest_solves_the_position_of_their_own_date(client):
    today, tomorrow = exercise(TODAY), exercise(TODAY + timedelta(1))
    assert today.get_absolute_url() in client.get("/training/daily/").text
    assert client.post(tomorrow.get_absolute_url(), {"show": 1}).status_code == 404
    assert "better play" in client.post(today.get_absolute_url(), {"tiles": WRONG}).text
    assert "You got there." in client.post(today.get_absolute_url(), {"tiles": RIGHT}).text
    assert "See the answer" in client.get("/training/").text
    assert "You got there." not in Client().get("/training/daily/en/").text
    client.cookies["tz"] = "Pacific%2FAuckland"
    assert tomorrow.get_absolute_url() in client.get("/training/daily/en/").text


def test_guests_are_kept_out_where_the_host_says_so(client, settings):
    settings.GUEST_PLAY = False
    daily = exercise(TODAY)
    assert client.get("/training/daily/en/")["Location"].startswith("/accounts/login/")
    assert client.post(daily.get_absolute_url(), {"show": 1}).status_code == 403


def test_a_page_that_waits_for_the_first_position_reloads_once_it_is_there(client):
    asked = partial(client.get, "/training/daily/en/", headers={"HX-Request": "true"})
    assert "in a moment" in client.get("/training/daily/en/").text
    assert "HX-Refresh" not in asked()
    exercise(TODAY)
    assert asked()["HX-Refresh"] == "true"


def test_blocking_a_word_withdraws_the_positions_that_hold_it(alice, bob, client_for):
    exercise(TODAY)
    exercise()
    other, client = exercise(mu=2000, words=" CATS "), client_for(alice)
    address = deal(client)
    with changing_blocklist(bob, ["en"]):
        BlockedWord.objects.create(language="en", word="CAT")
    assert client.get(address).status_code == 404
    assert not Exercise.objects.filter(date=TODAY).exists()
    assert deal(client) == other.get_absolute_url()


@pytest.mark.django_db(transaction=True)
def test_two_tabs_at_once_are_dealt_one_position_and_rated_once(alice):
    exercise()
    exercise()
    [dealt] = set(race(*[partial(solving.deal, alice, "en")] * 2))
    race(*(partial(solving.take_step, alice, dealt, step) for step in (Step.RIGHT, Step.WRONG)))
    assert Solver.objects.get().tried == Exercise.objects.get(pk=dealt).tried == 1


@pytest.mark.one_database
def test_the_pages_and_the_sweep_load_no_engine():
    code = (
        "import sys, django; django.setup(); import training.urls, training.tasks;"
        "sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
