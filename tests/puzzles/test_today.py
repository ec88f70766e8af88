"""Nobody lands in the archive without choosing it."""

import pytest

from puzzles.models import Attempt
from tests.puzzles.notation import GRID, LOSS, WIN
from tests.puzzles.playing import MONDAY, at, day, play, post, publish, url_of

FANCY = {"number": 0, "grid": GRID, "do": "word", "text": "FANCY"}


@pytest.fixture(autouse=True)
def _puzzles(travel):
    travel(at(0))
    publish(day(-1), MONDAY, day(1))


@pytest.mark.parametrize(
    ("page", "back"),
    [("/wordif/", "/wordif/"), (url_of(MONDAY), "/wordif/"), (url_of(day(-1)), url_of(day(-1)))],
)
def test_the_rules_lead_back_to_a_date_only_from_the_archive(alice, client_for, page, back):
    assert f'href="/wordif/rules/?back={back}"' in client_for(alice).get(page).text


@pytest.mark.parametrize("page", ["/", "/leaderboard/", "/wordif/statistics/"])
def test_no_link_to_today_has_a_date(alice, client_for, page):
    text = client_for(alice).get(page).text
    assert str(MONDAY) + "/" not in text


def test_a_guest_signs_up_and_comes_back_to_today(client):
    assert 'signup/?next=/wordif/"' in post(client, WIN)[-1].text


@pytest.mark.parametrize("signed_in", [True, False])
def test_a_first_word_after_midnight_leads_to_the_new_puzzle(client, alice, travel, signed_in):
    if signed_in:
        client.force_login(alice)
    action = client.get("/wordif/").context["screen"].action_url
    travel(at(1, 0))
    assert client.post(action, FANCY, headers={"HX-Request": "true"})["HX-Redirect"] == "/wordif/"
    assert "A new day has begun" in client.get("/wordif/").text
    assert not Attempt.objects.exists()


def test_a_puzzle_that_was_begun_goes_on_after_midnight(alice, client_for, travel):
    client = client_for(alice, htmx=True)
    action = post(client, "LAZY")[-1].context["screen"].action_url
    travel(at(1, 0))
    assert client.post(action, FANCY | {"number": 1}).context["screen"].number == 2


@pytest.mark.parametrize("line", ["", "FANCY", LOSS])
def test_an_earlier_puzzle_offers_today_s(alice, client_for, travel, line):
    play(alice, line)
    travel(at(1))
    page = client_for(alice).get(url_of(MONDAY)).text
    assert '<a class="wordif-notice" href="/wordif/">' in page
    assert 'id="midnight"' not in page
