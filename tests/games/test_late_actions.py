"""An action from a page that is out of date ends on a page that says how things stand."""

from datetime import timedelta

import pytest
from django.urls import reverse

from core.refusals import Refused
from games.models import ChatMessage, Game, Invitation
from games.rules.turns import Resign
from games.services import invitations
from games.services.chat import send_message
from games.services.rematches import rematch
from players.models import FriendRequest, Friendship, Player
from players.services import blocks, friends, groups
from tests.games.tables import move
from wordsite.personal_data.deletion import delete_account


@pytest.fixture
def press(client_for):
    """The path of the page that a POST ends on, and its notes."""

    def post(player, path, **data):
        page = client_for(player).post(path, data, follow=True)
        assert page.status_code == 200
        return page.request["PATH_INFO"], " ".join(map(str, page.context["messages"]))

    return post


def suspend(player):
    Player.objects.filter(pk=player.pk).update(is_active=False)


MEANWHILE = {
    "accepted": lambda one: invitations.accept(one, one.recipient),
    "declined": invitations.decline,
    "withdrawn": invitations.withdraw,
    "lapsed": lambda one: Invitation.objects.update(lapses_at=one.sent_at - timedelta(seconds=1)),
    "blocked": lambda one: blocks.block(one.sender, one.recipient),
    "sender suspended": lambda one: suspend(one.sender),
    "sender deleted": lambda one: delete_account(one.sender),
    "recipient deleted": lambda one: delete_account(one.recipient),
}


@pytest.mark.parametrize(
    ("verb", "meanwhile", "note"),
    [
        ("accept", "withdrawn", "has been withdrawn"),
        ("accept", "declined", "has been declined"),
        ("accept", "lapsed", "has lapsed"),
        ("accept", "blocked", "cannot play against alice"),
        ("accept", "sender suspended", "has been withdrawn"),
        ("accept", "sender deleted", "is gone"),
        ("decline", "withdrawn", "has been withdrawn"),
        ("decline", "accepted", "the game has begun"),
        ("decline", "lapsed", "has lapsed"),
        ("decline", "sender deleted", "is gone"),
        ("withdraw", "accepted", "the game has begun"),
        ("withdraw", "declined", "has been declined"),
        ("withdraw", "recipient deleted", "is gone"),
    ],
)
def test_an_invitation(press, alice, bob, terms, verb, meanwhile, note):
    invitation = invitations.invite(alice, bob, terms)
    MEANWHILE[meanwhile](invitation)
    url = reverse(f"games:{verb}", args=[invitation.pk])
    path, notes = press(alice if verb == "withdraw" else bob, url)
    assert (path, note in notes) == ("/wordfeud/", True)
    assert Game.objects.count() == (meanwhile == "accepted")


def test_an_invitation_link(press, alice, bob, terms, client_for):
    invitation = invitations.invite_by_link(alice, terms)
    invitations.withdraw(invitation)
    link = invitation.get_absolute_url()
    assert press(bob, link) == ("/wordfeud/", "This invitation has been withdrawn.")
    delete_account(alice)
    assert "Start a game" in client_for(bob).post(link).text


@pytest.mark.parametrize(
    ("action", "note"),
    [
        ("withdraw", "You are already friends with bob."),
        ("decline", "You are already friends with bob."),
        ("request", "You and bob are now friends."),
    ],
)
def test_a_friend_request_that_was_just_accepted(press, alice, bob, action, note):
    friends.send_request(alice, bob)
    friends.accept_request(bob, alice)
    assert press(alice, "/friends/with/bob/", action=action) == ("/friends/", note)
    assert Friendship.objects.count() == 2


def test_asking_someone_who_has_just_asked_says_that_you_are_friends(press, alice, bob):
    friends.send_request(bob, alice)
    assert press(alice, "/friends/with/bob/", action="request")[1] == "You and bob are now friends."


def test_a_late_withdrawal_leaves_the_other_player_s_new_request(press, alice, bob):
    friends.send_request(alice, bob)
    friends.decline_request(bob, alice)
    friends.send_request(bob, alice)
    assert "no longer waiting" in press(alice, "/friends/with/bob/", action="withdraw")[1]
    assert FriendRequest.objects.get().sender == bob


@pytest.mark.parametrize("leave", [suspend, delete_account])
def test_a_button_about_someone_who_has_left(press, alice, bob, leave):
    leave(bob)
    for action in ("request", "accept", "decline", "withdraw", "remove", "block", "unblock"):
        ended = press(alice, "/friends/with/bob/", action=action, next="/players/bob/")
        assert ended == ("/friends/", "Nobody plays here as bob any more.")


def test_a_request_under_way_adds_nothing_to_a_deleted_account(game, alice, bob, terms):
    club, link = groups.create_group(bob, "Club"), friends.link_of(alice)
    delete_account(Player.objects.get(pk=alice.pk))
    for late in (
        lambda: friends.send_request(bob, alice),
        lambda: friends.accept_link(bob, link),
        lambda: blocks.block(alice, bob),
        lambda: groups.join_group(alice, club),
        lambda: groups.create_group(alice, "Mine"),
        lambda: invitations.invite(bob, alice, terms),
        lambda: send_message(game.pair[0], "Still here"),
    ):
        with pytest.raises(Refused, match="no longer plays here"):
            late()
    assert not ChatMessage.objects.exists()


def test_a_group_that_has_changed(press, alice, bob, outsider, client_for):
    club = groups.create_group(alice, "Club")
    page, link = club.get_absolute_url(), f"/groups/join/{club.token}/"
    groups.join_group(bob, club)
    groups.leave_group(bob, club)
    removal = press(alice, page, action="remove", member="bob")
    assert removal == (page, "That player is not in this group.")
    assert "You are not in this group" in client_for(bob).post(page, {"action": "leave"}).text
    blocks.block(alice, outsider)
    assert press(outsider, link) == ("/friends/", "You cannot join this group.")


@pytest.fixture
def rematch_url(game):
    move(game, Resign())
    return reverse("games:rematch", args=[game.pk])


def ask(game):
    rematch(Game.objects.get(pk=game.pk).pair[0])
    return Invitation.objects.get()


def test_accepting_a_withdrawn_rematch_offers_none(rematch_url, game, bob, client_for):
    invitation, his = ask(game), client_for(bob, htmx=True)
    assert '"accept"' in his.get(rematch_url).text
    invitations.withdraw(invitation)
    assert "no longer on offer" in his.post(rematch_url, {"accept": "yes"}).text
    assert not Invitation.objects.open().exists()


@pytest.mark.parametrize(
    ("meanwhile", "note"), [("declined", "bob declined the rematch"), ("lapsed", "did not answer")]
)
def test_a_rematch_that_came_to_nothing_is_explained(
    rematch_url, game, alice, client_for, meanwhile, note
):
    MEANWHILE[meanwhile](ask(game))
    assert note in client_for(alice, htmx=True).get(rematch_url, {"shown": "asked"}).text
    assert note in client_for(alice).get(game.get_absolute_url()).text


@pytest.mark.parametrize("meanwhile", ["blocked", "sender suspended", "sender deleted"])
def test_no_rematch_is_offered_against_someone_out_of_reach(
    rematch_url, game, bob, client_for, press, meanwhile
):
    MEANWHILE[meanwhile](ask(game))
    page = client_for(bob).get(game.get_absolute_url()).text
    assert ("rematch-button" in page, "You cannot play against" in page) == (False, True)
    path, notes = press(bob, rematch_url)
    assert (path, bool(notes)) == (game.get_absolute_url(), True)
