"""Players and guests who change time zone, and friends who live in another."""

import pytest
from django.utils import timezone

from players.models import Outage
from players.services.groups import create_group, join_group
from players.services.time_zones import change_time_zone
from puzzles.models import Attempt
from puzzles.queries.history import differences
from puzzles.queries.streaks import streak_of
from puzzles.rules.languages import ENGLISH
from puzzles.services.attempts import sweep_overdue
from tests.conftest import PASSWORD
from tests.puzzles.notation import GRID, LOSS, SMALL_WIN, WIN
from tests.puzzles.playing import MONDAY, at, befriend, day, play, post, publish, url_of

TOKYO, LOS_ANGELES = "Asia/Tokyo", "America/Los_Angeles"
REST = WIN.removeprefix("FANCY")
# Tuesday ends at 15:00 UTC in Tokyo, and at 08:00 UTC on Wednesday in Los Angeles.
EIGHT_ON_TUESDAY_IN_LOS_ANGELES = at(1, 16)


@pytest.fixture(autouse=True)
def _puzzles(travel):
    travel(at(0, 1))  # Monday in Tokyo, Sunday in Los Angeles
    publish(*map(day, range(-2, 4)))


@pytest.fixture
def kei(make_player):
    return make_player("kei", time_zone=TOKYO)


@pytest.fixture
def guest(client):
    """A guest who has begun Monday's puzzle in Tokyo."""
    client.cookies["tz"] = TOKYO
    post(client, "FANCY")
    return client


@pytest.fixture
def wait_until(travel):
    def wait(moment):
        travel(moment)
        sweep_overdue(timezone.now())

    return wait


def phase(client):
    return client.get(url_of(MONDAY)).context["screen"].phase


def test_a_move_west_keeps_the_attempt_and_the_streak(kei, client_for, wait_until):
    play(kei, "FANCY")
    client = client_for(kei)
    assert "Open until 3 Nov, 23:59" in client.get("/wordif/").text
    client.post("/settings/", {"time_zone": LOS_ANGELES})
    wait_until(EIGHT_ON_TUESDAY_IN_LOS_ANGELES)
    for path in ("/", url_of(MONDAY)):
        assert "Open until 3 Nov, 23:59" in client.get(path).text
    assert "Open until" not in post(client, REST)[-1].text
    kei.refresh_from_db()
    assert streak_of(ENGLISH, kei, timezone.now()).current == 1


@pytest.mark.parametrize("zones", [[LOS_ANGELES], [LOS_ANGELES, "Europe/Oslo", TOKYO]])
def test_the_westernmost_zone_sets_the_deadline(kei, wait_until, zones):
    play(kei, "FANCY")
    for zone in zones:
        change_time_zone(kei, zone)
    wait_until(at(2, 7, 59))
    assert play(kei, "", MONDAY).result == "playing"
    wait_until(at(2, 8))
    assert play(kei, "", MONDAY).result == "lost"


def test_a_move_does_not_undo_a_loss_on_time_that_no_sweep_has_stored(kei, travel):
    play(kei, "FANCY")
    travel(at(1, 15))
    change_time_zone(kei, LOS_ANGELES)
    assert play(kei, "", MONDAY).result == "lost"


def test_the_deadline_that_is_shown_allows_for_a_move_east_and_an_outage(alice, client_for):
    play(alice, "FANCY")
    change_time_zone(alice, TOKYO)
    Outage.objects.create(began=at(0, 2), ended=at(0, 4))
    assert "Open until 4 Nov, 10:59" in client_for(alice).get("/wordif/").text


def test_a_guest_whose_move_shows_only_after_the_old_deadline_can_finish(guest, wait_until):
    wait_until(EIGHT_ON_TUESDAY_IN_LOS_ANGELES)
    assert "data-needs-zone" in guest.get(url_of(MONDAY)).text
    guest.cookies["tz"] = LOS_ANGELES
    assert "Finish your puzzle of 2 Nov" in guest.get("/wordif/").text
    assert post(guest, REST)[-1].context["screen"].score == 1640


def test_a_guest_s_date_does_not_go_back(guest):
    guest.cookies["tz"] = LOS_ANGELES
    screen = guest.get("/wordif/").context["screen"]
    assert (screen.date, screen.number) == (MONDAY, 1)


def test_a_guest_who_stays_loses_on_time_and_cannot_reveal_and_then_move(guest, wait_until):
    wait_until(at(1, 15))
    late = {"number": 1, "grid": GRID, "do": "collect", "text": "N"}
    assert guest.post(f"{url_of(MONDAY)}?guest", late).status_code == 409
    assert phase(guest) == "lost"
    post(guest, "reveal")
    guest.cookies["tz"] = LOS_ANGELES
    assert phase(guest) == "over"
    assert differences(Attempt.objects.get(result="lost")) == []


def test_a_guest_s_loss_is_stored_once_no_zone_has_time_left(guest, wait_until):
    wait_until(at(2, 11, 59))
    assert Attempt.objects.get().result == "playing"
    wait_until(at(2, 12))
    assert Attempt.objects.get().result == "lost"


@pytest.mark.parametrize(("browser", "account"), [(LOS_ANGELES, TOKYO), (TOKYO, LOS_ANGELES)])
def test_signing_in_further_west_is_a_move_too(guest, make_player, wait_until, browser, account):
    make_player("cara", time_zone=account)
    guest.cookies["tz"] = browser
    guest.post("/accounts/login/", {"login": "cara", "password": PASSWORD})
    wait_until(EIGHT_ON_TUESDAY_IN_LOS_ANGELES)
    assert phase(guest) == "gold"


@pytest.mark.parametrize("tomorrow", [WIN, LOSS])
def test_a_friend_further_east_is_seen_as_of_my_date(alice, kei, client_for, travel, tomorrow):
    befriend(alice, kei)
    join_group(kei, group := create_group(alice, "Family"))
    play(kei, SMALL_WIN)
    travel(at(0, 16))
    play(kei, tomorrow)
    client = client_for(alice)
    for query in ({}, {"group": group.pk}, {"period": "week"}, {"period": "all"}):
        row = client.get("/leaderboard/", query).context["rows"][0]
        assert (row.player, row.streak) == (kei, 1)
    [career] = client.get("/players/kei/").context["wordifs"]
    assert (career.streak.current, career.streak.best) == (1, 1)
    assert (career.statistics.totals.played, career.statistics.best) == (1, 560)
    [own] = client_for(kei).get("/players/kei/").context["wordifs"]
    assert own.statistics.totals.played == 2
