import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Game, Invitation, Rating
from games.models.invitation import LOBBY
from games.queries import offers
from games.services import lobby
from games.services.invitations import invite, invite_by_link, withdraw
from players.services import presence, vacations
from players.services.blocks import block
from players.services.changes import counters_of
from players.services.suspension import suspend
from tests.games.lobby.challenges import FORM, PAGE, challenge, club_of, players_of, seek
from tests.games.tables import new_game


def words(reply):
    return " ".join(re.sub(r"<[^>]*>", " ", reply.text).split())


def listed(client, query=""):
    return [int(pk) for pk in re.findall(r'id="challenge-(\d+)"', client.get(PAGE + query).text)]


def accept(client, pk):
    return client.post(f"{PAGE}{pk}/accept/", follow=True)


def is_present(reply):
    return 'data-here=""' not in reply.text


@pytest.mark.parametrize("path", ["/wordif/rules/", "/wordfeud/", "/wordfeud/new/"])
def test_the_menu_my_games_and_new_game_lead_there(alice, client_for, path):
    links = client_for(alice).get(path).text.count(f'href="{PAGE}"')
    assert links >= (2 if "wordfeud" in path else 1)


def test_a_challenge_shows_its_terms_and_the_rating_that_is_at_stake(alice, bob, client_for):
    for language, pool, mu in [("nl", "live", 1621), ("nl", "daily", 1402), ("en", "live", 1800)]:
        Rating.objects.create(player=alice, language=language, pool=pool, mu=mu, sigma=9, wins=9)
    seek(alice, "5+10", "nl", random_board=True)
    seek(alice, "24h", "nl")
    seek(alice, "7d")
    today = timezone.now().date()
    vacations.book(alice, today, today)
    shown = words(client_for(bob).get(PAGE))
    assert "alice Rating 1621 Live, 5 + 10 Dutch Random board Accept" in shown
    assert "alice Rating 1402 24 hours a turn Dutch Standard board On vacation, back on" in shown
    assert "alice No rating yet 7 days a turn English (US)" in shown


def test_one_request_accepts_and_a_repeat_finds_the_same_game(alice, bob, client_for):
    made = challenge(alice, "8h+48h", "de", random_board=True)
    replies = [client_for(bob).post(f"{PAGE}{made.pk}/accept/") for _ in range(2)]
    game = Game.objects.get()
    assert [reply.url for reply in replies] == [game.get_absolute_url()] * 2
    assert (players_of(game), game.terms) == ([alice, bob], made.terms)


def test_a_stranger_from_new_game_is_a_challenge_on_the_usual_terms(alice, bob, client_for):
    wish = {"kind": "stranger", "dictionary": "de", "board": "random", "turn_hours": "24"}
    page = client_for(alice).post("/wordfeud/new/", wish | {"check_words": "on"}, follow=True)
    assert page.redirect_chain == [(PAGE, 302)]
    assert "Looking for a stranger" in client_for(alice).get("/wordfeud/").text
    reply = client_for(bob).post(PAGE, {"dictionary": "de", "board": "random", "clock": "24h"})
    game = Game.objects.get()
    assert reply.url == game.get_absolute_url()
    assert (players_of(game), game.check_words) == ([alice, bob], False)


def test_a_game_is_watched_only_if_both_saw_that_it_would_be(alice, bob, client_for):
    client_for(alice).post(PAGE, FORM | {"watchers": "friends"})
    assert "Friends and groups may watch" in client_for(bob).post(PAGE, FORM, follow=True).text
    assert not Game.objects.exists()
    client_for(bob).post(PAGE, FORM | {"watchers": "friends"})
    assert Game.objects.get().watchers == "friends"


def test_the_list_can_be_kept_to_a_group(alice, bob, outsider, make_player, client_for):
    club, family = club_of(alice, bob, name="Owls"), club_of(alice, bob, name="Family")
    client_for(alice).post(PAGE, FORM | {"group": club.pk})
    for_club = offers.waiting().get().pk
    for_family, for_all = challenge(alice, "7d", group=family).pk, challenge(alice, "24h").pk
    outsiders = challenge(outsider, "24h", "nl").pk
    assert listed(client_for(bob)) == [for_club, for_family, for_all, outsiders]
    assert listed(client_for(bob), f"?group={club.pk}") == [for_club, for_all]
    assert listed(client_for(outsider)) == [for_all]
    assert "no longer open" in accept(client_for(outsider), for_club).text
    for asked in (club.pk, "x", "9" * 30):
        reply = client_for(outsider).get(f"{PAGE}?group={asked}", follow=True)
        assert ("not in that group" in reply.text, "Owls" in reply.text) == (True, False)
    assert not Game.objects.exists()


GONE = "That challenge is no longer open."
ENDS = {
    "withdrawn": (lambda made, other: withdraw(made), GONE),
    "lapsed": (lambda made, other: Invitation.objects.update(lapses_at=timezone.now()), GONE),
    "forgotten": (lambda made, other: Invitation.objects.all().delete(), GONE),
    "suspended": (lambda made, other: suspend(made.sender, other), GONE),
    "taken": (lambda made, other: lobby.take(made.pk, other), "Someone else has just accepted"),
    "busy": (lambda made, other: new_game(made.sender, other), "or begun another game"),
}


@pytest.mark.parametrize("end", ENDS)
def test_accepting_what_has_gone_says_so(alice, bob, outsider, client_for, monkeypatch, end):
    monkeypatch.setattr(Game, "MAX_RUNNING", 1)
    made, (happen, message) = challenge(alice), ENDS[end]
    happen(made, outsider)
    assert listed(client_for(bob)) == []
    reply = accept(client_for(bob), made.pk)
    assert (reply.redirect_chain, message in reply.text) == ([(PAGE, 302)], True)
    assert not bob.seats.exists()


def test_a_block_hides_challenges_both_ways(alice, bob, client_for):
    made = {alice: challenge(bob), bob: challenge(alice, "24h")}
    block(alice, bob)
    for player, theirs in made.items():
        assert listed(client_for(player)) == []
        assert GONE in accept(client_for(player), theirs.pk).text


def test_only_anothers_challenge_can_be_accepted_here(alice, bob, terms, client_for):
    for pk in (invite_by_link(alice, terms).pk, invite(alice, bob, terms).pk, 10**30):
        assert GONE in accept(client_for(bob), pk).text
    assert "against yourself" in accept(client_for(bob), challenge(bob).pk).text
    assert not Game.objects.exists()


def test_a_player_with_no_room_is_told(alice, bob, outsider, client_for, monkeypatch):
    monkeypatch.setattr(Game, "MAX_RUNNING", 1)
    made = challenge(alice)
    new_game(bob, outsider)
    assert "as many running games as are allowed" in client_for(bob).get(PAGE).text
    assert "bob already has 1 running" in accept(client_for(bob), made.pk).text
    assert "bob already has 1 running" in client_for(bob).post(PAGE, FORM).text
    assert list(offers.waiting()) == [made]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"clock": "3+2"}, "There is no clock “3+2”"),
        ({"dictionary": "tlh"}, "Dictionary: Select a valid choice. tlh is not"),
        ({"board": "round"}, "Board: Select a valid choice. round is not"),
        ({"group": "7"}, "You are not in that group."),
    ],
)
def test_unknown_terms_are_named(alice, client_for, wrong, message):
    reply = client_for(alice).post(PAGE, FORM | wrong)
    assert (reply.status_code, message in words(reply)) == (422, True)
    assert not Invitation.objects.exists()


def test_every_change_to_the_list_is_announced(alice, bob, outsider, travel):
    def leave():
        travel(timedelta(seconds=7))
        presence.drop_absent()

    for change in [
        lambda: seek(alice),
        lambda: withdraw(offers.waiting().get()),
        lambda: seek(alice, "5+10"),
        leave,
        lambda: presence.note_present([(LOBBY, alice.pk)]),
        lambda: lobby.take(offers.waiting().get().pk, bob),
        lambda: seek(bob),
        lambda: suspend(bob, outsider),
    ]:
        before = counters_of([LOBBY])
        change()
        assert counters_of([LOBBY]) != before


def test_the_open_page_hears_nothing_until_it_is_sent_to_its_game(alice, bob, client_for):
    made = challenge(alice)
    page = client_for(alice).get(PAGE)
    state = dict(re.findall(r'name="(version|waiting)" value="(\w+)"', page.text))
    assert client_for(alice, htmx=True).get(PAGE, state).status_code == 204
    game = lobby.take(made.pk, bob)
    assert client_for(alice, htmx=True).get(PAGE, state)["HX-Redirect"] == game.get_absolute_url()
    assert "HX-Redirect" not in client_for(bob, htmx=True).get(PAGE, state)


def test_withdrawing_too_late_leads_to_the_game(alice, bob, client_for):
    made = challenge(alice)
    assert client_for(bob).post(f"{PAGE}{made.pk}/withdraw/").status_code == 404
    game = lobby.take(made.pk, bob)
    assert client_for(bob).post(f"{PAGE}{made.pk}/withdraw/").status_code == 404
    assert client_for(alice).post(f"{PAGE}{made.pk}/withdraw/").url == game.get_absolute_url()


def test_whoever_waits_is_offered_the_computer_and_stays_in_the_lobby(alice, client_for):
    client, offer = client_for(alice), "Play the computer meanwhile"
    page = client.get(PAGE)
    assert (offer in page.text, is_present(page)) == (False, False)
    page = client.post(PAGE, FORM | {"clock": "5+10"}, follow=True)
    assert (offer in page.text, is_present(page)) == (True, True)
    game = client.post("/wordfeud/computer/", {"level": 1}).url
    assert is_present(client.get(game))
    withdraw(offers.waiting().get())
    assert not is_present(client.get(game))


def test_a_live_challenge_that_ended_can_be_made_again(alice, client_for, travel):
    seek(alice, "5+10")
    travel(timedelta(seconds=7))
    presence.drop_absent()
    travel(timedelta(minutes=1))
    assert "Ask again" in client_for(alice).get(PAGE).text
    assert "No stranger was found" not in client_for(alice).get("/wordfeud/").text
    travel(timedelta(minutes=10))
    assert "Ask again" not in client_for(alice).get(PAGE).text


def test_a_longer_list_takes_no_more_queries(alice, bob, outsider, client_for):
    client, club, counts = client_for(alice, htmx=True), club_of(alice, bob, outsider), []
    for maker, dictionary in [(bob, "nl"), (bob, "de"), (outsider, "sv")]:
        seek(maker, "24h", dictionary, group=club)
        with CaptureQueriesContext(connection) as queries:
            client.get(PAGE)
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_only_the_longest_waits_of_each_kind_are_listed(
    alice, bob, outsider, client_for, monkeypatch
):
    monkeypatch.setattr("games.display.lobby._MOST_LISTED", 2)
    daily = [challenge(bob, dictionary=code).pk for code in ("en-us", "nl", "sv")]
    live = challenge(outsider, "5+10").pk
    assert listed(client_for(alice)) == [live, *daily[:2]]
