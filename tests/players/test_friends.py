import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.refusals import Refused
from players.models import FriendRequest, Friendship, Notice, Player
from players.queries import blocks
from players.queries.friends import asked_by, friends_of
from players.services import friends
from players.services.changes import counter_of
from tests.conftest import PASSWORD
from tests.racing import race


@pytest.fixture
def act(client_for):
    """Presses a button about `other` as `player`, and gives the page that follows."""

    def press(player, action, other):
        address = f"/friends/with/{other.username}/"
        return client_for(player).post(address, {"action": action}, follow=True).text

    return press


def befriend(one, other):
    friends.accept_link(one, friends.link_of(other))


def test_accepting_a_request_makes_friends_both_ways(act, alice, bob):
    act(alice, "request", bob)
    assert list(friends_of(alice)) == []
    assert "You and alice are now friends" in act(bob, "accept", alice)
    assert (list(friends_of(alice)), list(friends_of(bob))) == ([bob], [alice])
    assert not FriendRequest.objects.exists()


def test_sender_cannot_accept_their_own_request(act, alice, bob):
    act(alice, "request", bob)
    act(alice, "accept", bob)
    assert not Friendship.objects.exists()


def test_declined_or_withdrawn_request_cannot_be_accepted(act, alice, bob):
    for player, action, other in [(bob, "decline", alice), (alice, "withdraw", bob)]:
        act(alice, "request", bob)
        act(player, action, other)
        assert "has been withdrawn" in act(bob, "accept", alice)
    assert not Friendship.objects.exists()


def test_asking_again_and_again_gives_one_notice(alice, bob):
    for _ in range(3):
        friends.send_request(alice, bob)
        friends.withdraw_request(alice, bob)
    assert Notice.objects.filter(player=bob).count() == 1


@pytest.mark.django_db(transaction=True)
def test_asking_each_other_at_once_makes_friends(alice, bob):
    race(lambda: friends.send_request(alice, bob), lambda: friends.send_request(bob, alice))
    assert (Friendship.objects.count(), FriendRequest.objects.count()) == (2, 0)


def test_removing_a_friend_works_both_ways_and_refreshes_their_pages(act, alice, bob):
    befriend(alice, bob)
    before = counter_of(bob.pk)
    act(alice, "remove", bob)
    assert not Friendship.objects.exists()
    assert counter_of(bob.pk) > before


@pytest.mark.parametrize("action", ["request", "accept", "block"])
def test_nobody_can_befriend_or_block_themselves(act, alice, action):
    assert "You cannot" in act(alice, action, alice)


def test_blocked_player_cannot_find_ask_or_use_the_link(act, client_for, alice, bob):
    befriend(alice, bob)
    act(alice, "block", bob)
    act(bob, "unblock", alice)
    assert friends.search(bob, "alice") == []
    assert "You cannot become friends" in act(bob, "request", alice)
    link = friends.link_of(alice).get_absolute_url()
    assert "You cannot become friends" in client_for(bob).post(link, follow=True).text
    assert not Friendship.objects.exists()
    assert (blocks.blocked_ids(alice.pk), blocks.blocked_ids(bob.pk)) == ({bob.pk}, {alice.pk})

    act(alice, "unblock", bob)
    assert not blocks.blocked_between(alice.pk, bob.pk)


def test_search_puts_the_exact_name_first_and_finds_only_people(alice, make_player):
    for name in ["Annabel", "joanna", "ANN", "a_n"]:
        make_player(name)
    make_player("Ann Bot", bot_level=1)
    make_player("Anna", is_active=False)
    assert [player.name for player in friends.search(alice, "ann")] == ["ANN", "joanna", "Annabel"]
    assert [player.name for player in friends.search(alice, "_")] == ["a_n"]
    assert friends.search(alice, "%") == []


def test_addresses_are_neither_searched_nor_shown(client_for, alice, make_player):
    carol = make_player("carol", email="secret@example.org")
    friends.send_request(carol, alice)
    client = client_for(alice)
    assert friends.search(alice, "secret") == []
    assert "never by e-mail address" in client.get("/friends/", {"name": carol.email}).text
    for page in ["/friends/?name=car", "/friends/with/carol/"]:
        assert "carol" in client.get(page).text
        assert "secret@" not in client.get(page).text


def test_overlong_search_is_refused_with_the_limit(client_for, alice):
    assert "at most 30 characters" in client_for(alice).get("/friends/?name=" + "a" * 31).text


def test_twenty_first_request_in_an_hour_is_refused(act, alice, bob, outsider, time_machine):
    time_machine.move_to("2026-05-01 12:00 +0000")
    for _ in range(20):
        friends.send_request(alice, bob)
    assert "20 friend requests an hour" in act(alice, "request", outsider)
    assert list(asked_by(alice)) == [bob]


def test_full_list_of_friends_takes_no_more(monkeypatch, alice, bob, outsider):
    monkeypatch.setattr(friends, "_MAX_FRIENDS", 1)
    befriend(alice, bob)
    with pytest.raises(Refused, match="the most that anyone can have"):
        befriend(outsider, alice)


def test_opening_a_link_befriends_nobody_and_renewing_ends_it(client_for, alice, bob):
    link = friends.link_of(alice).get_absolute_url()
    assert "Become friends" in client_for(bob).get(link).text
    client_for(alice).post("/friends/renew-link/")
    assert "no longer works" in client_for(bob).post(link).text
    assert not Friendship.objects.exists()


def test_link_survives_a_sign_up_that_must_verify_its_address(alice, client, settings, mailoutbox):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    link = friends.link_of(alice).get_absolute_url()
    details = {"username": "Ada", "email": "ada@example.org", "password1": PASSWORD, "next": link}
    assert client.post("/accounts/signup/", details).url == "/accounts/confirm-email/"
    confirmation = re.search(r"/accounts/confirm-email/\S+", mailoutbox[0].body)[0]
    assert client.post(confirmation).url == link


@pytest.mark.parametrize("target", ["//example.org/", "https://example.org/", "home", "/\\x.org"])
def test_buttons_lead_back_only_to_this_site(client_for, alice, bob, target):
    reply = client_for(alice).post("/friends/with/bob/", {"action": "request", "next": target})
    assert reply.url == "/friends/"


def test_lists_are_redrawn_only_when_they_differ(client_for, alice, bob):
    refresh = re.search(r"/friends/\?version=\w+", client_for(alice).get("/friends/").text)[0]
    assert client_for(alice, htmx=True).get(refresh).status_code == 204
    friends.send_request(bob, alice)
    assert "Accept" in client_for(alice, htmx=True).get(refresh).text


def test_page_takes_as_many_queries_for_many_friends_as_for_few(client_for, alice, make_player):
    client, counts = client_for(alice), []
    for size in (1, 6):
        for number in range(size):
            befriend(alice, make_player(f"friend{size}{number}"))
            friends.send_request(make_player(f"asker{size}{number}"), alice)
        client.get("/friends/?name=er")
        with CaptureQueriesContext(connection) as queries:
            client.get("/friends/?name=er")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_long_list_of_friends_comes_in_pages(alice, client_for):
    others = Player.objects.bulk_create(Player(username=f"pal{n:02}") for n in range(51))
    Friendship.objects.bulk_create(Friendship(player=alice, friend=one) for one in others)
    first, last = (client_for(alice).get(f"/friends/?page={n}").text for n in (1, 9))

    assert re.findall(r"opponent=(\w+)", first + last) == [one.username for one in others]
    assert 'href="?page=2"' in first
    assert re.search(r'hx-get="/friends/\?version=\w+&amp;page=2"', last)
