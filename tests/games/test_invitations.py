import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from core.refusals import Refused
from games.models import Game, Invitation
from games.services import invitations
from games.services.invitations import accept, forget_old_invitations, invite, invite_by_link
from players.services.blocks import block
from tests.conftest import PASSWORD
from tests.games.tables import new_game

NEW = "/wordfeud/new/"
FORM = {"opponent": "bob", "dictionary": "en-us", "board": "standard"}


def answer(client, verb, invitation):
    return client.post(reverse(f"games:{verb}", args=[invitation.pk]), follow=True)


def test_the_invited_sees_the_terms_and_accepts_and_the_inviter_starts(alice, bob, client_for):
    chosen = {"opponent": " BOB ", "dictionary": "sv", "board": "random"}
    client_for(alice).post(NEW, chosen | {"turn_hours": "24", "check_words": "on"})
    page = strip_tags(client_for(bob).get("/wordfeud/").text)
    assert "alice invites you to play" in page
    assert "Swedish Random board 24 hours a turn Words checked as you play" in page

    reply = answer(client_for(bob), "accept", Invitation.objects.get())
    game = Game.objects.get()
    assert reply.request["PATH_INFO"] == game.get_absolute_url()
    assert [seat.player for seat in game.pair] == [alice, bob]
    assert (game.language, game.has_random_board, game.check_words) == ("sv", True, True)
    assert game.deadline - game.started_at == timedelta(hours=24)
    assert "invites you" not in client_for(bob).get("/wordfeud/").text


def test_the_form_starts_from_the_named_opponent_and_the_last_dictionary(alice, bob, client_for):
    new_game(alice, bob, "nl")
    page = client_for(alice).get(NEW, {"opponent": "bob"}).text
    assert 'name="opponent" value="bob"' in page
    assert '<option value="nl" selected>' in page


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"opponent": ""}, "Enter the name"),
        ({"opponent": "<b>x</b>"}, "called “&lt;b&gt;x&lt;/b&gt;”"),
        ({"opponent": "100%"}, "called “100%”"),
        ({"opponent": "b" * 5000}, "at most 30 characters"),
        ({"opponent": "Alice"}, "against yourself"),
        ({"dictionary": "tlh"}, "tlh is not one of"),
        ({"board": "round"}, "round is not one of"),
        ({"turn_hours": "9" * 30}, "is not one of"),
        ({"kind": "ghost"}, "ghost is not one of"),
    ],
)
def test_a_bad_form_says_why_and_invites_nobody(alice, bob, client_for, wrong, message):
    reply = client_for(alice).post(NEW, FORM | wrong)
    assert (reply.status_code, Invitation.objects.count()) == (422, 0)
    assert message in reply.text


@pytest.mark.parametrize("kind", ["name", "link"])
def test_a_form_sent_twice_invites_once_and_a_fresh_one_again(alice, bob, client_for, kind):
    for key in ("first", "first", "second"):
        client_for(alice).post(NEW, FORM | {"kind": kind, "key": key})
    assert Invitation.objects.count() == 2


def test_accepting_twice_gives_the_same_game(alice, bob, terms):
    invitation = invite(alice, bob, terms)
    assert accept(invitation, bob) == accept(invitation, bob) == Game.objects.get()


def test_the_sender_is_told_of_a_decline_until_they_clear_it(alice, bob, terms, client_for):
    invitation = invite(alice, bob, terms)
    answer(client_for(bob), "decline", invitation)
    assert "has been declined" in answer(client_for(bob), "accept", invitation).text
    assert "bob declined" in client_for(alice).get("/wordfeud/").text
    answer(client_for(alice), "withdraw", invitation)
    answer(client_for(bob), "decline", invitation)
    assert "bob declined" not in client_for(alice).get("/wordfeud/").text


def test_a_withdrawn_invitation_cannot_be_accepted(alice, bob, terms, client_for):
    invitation = invite(alice, bob, terms)
    answer(client_for(alice), "withdraw", invitation)
    assert "has been withdrawn" in answer(client_for(bob), "accept", invitation).text
    assert not Game.objects.exists()


def test_withdrawing_too_late_says_that_the_game_has_begun(alice, bob, terms, client_for):
    invitation = invite(alice, bob, terms)
    accept(invitation, bob)
    assert "the game has begun" in answer(client_for(alice), "withdraw", invitation).text


def test_an_invitation_lapses_after_seven_days(alice, bob, terms, client_for, travel):
    invitation = invite(alice, bob, terms)
    travel(timedelta(days=7, minutes=-1))
    assert "invites you" in client_for(bob).get("/wordfeud/").text
    travel(timedelta(minutes=2))
    forget_old_invitations()
    assert "invites you" not in client_for(bob).get("/wordfeud/").text
    assert "has lapsed" in answer(client_for(bob), "accept", invitation).text
    assert "bob did not answer" in client_for(alice).get("/wordfeud/").text
    travel(timedelta(days=7))
    forget_old_invitations()
    assert not Invitation.objects.exists()


def test_only_the_right_player_can_answer(alice, bob, outsider, terms, client_for):
    invitation = invite(alice, bob, terms)
    tries = [(alice, "accept"), (alice, "decline"), (bob, "withdraw")]
    for player, verb in tries + [(outsider, verb) for verb in ("accept", "decline", "withdraw")]:
        assert answer(client_for(player), verb, invitation).status_code == 404
    with pytest.raises(Refused, match="someone else"):
        accept(invitation, outsider)
    assert Invitation.objects.open().get() == invitation


def test_a_block_stops_new_and_waiting_invitations_and_links(alice, bob, terms, client_for):
    waiting, link = invite(alice, bob, terms), invite_by_link(bob, terms)
    block(bob, alice)
    assert "invites you" not in client_for(bob).get("/wordfeud/").text
    assert "cannot play against bob" in client_for(alice).post(NEW, FORM).text
    for invitation, player in [(waiting, bob), (link, alice)]:
        with pytest.raises(Refused, match="cannot play against"):
            accept(invitation, player)


def test_a_full_list_of_games_keeps_the_invitation_for_later(alice, bob, terms, monkeypatch):
    monkeypatch.setattr(Game, "MAX_RUNNING", 1)
    invitation = invite(alice, bob, terms)
    new_game(alice, bob)
    for refused in (lambda: accept(invitation, bob), lambda: invite(alice, bob, terms)):
        with pytest.raises(Refused, match="already has 1 running"):
            refused()
    assert Invitation.objects.open().get() == invitation


def test_waiting_invitations_are_limited(alice, bob, terms):
    for _ in range(5):
        invite(alice, bob, terms)
    with pytest.raises(Refused, match="bob has yet to answer 5"):
        invite(alice, bob, terms)
    for _ in range(25):
        invite_by_link(alice, terms)
    with pytest.raises(Refused, match="30 invitations waiting"):
        invite_by_link(alice, terms)


def test_invitations_are_limited_in_rate(alice, bob, client_for, time_machine):
    time_machine.move_to("2030-01-01 12:00Z", tick=False)
    for _ in range(40):
        invitations.INVITATIONS.spend(alice.pk)
    reply = client_for(alice).post(NEW, FORM)
    assert reply.status_code == 429
    assert "Try again in 60 minutes" in reply.text


def test_a_link_survives_signing_up(alice, client, client_for):
    link = client_for(alice).post(NEW, FORM | {"kind": "link", "opponent": "ignored"}).url
    assert f"http://testserver{link}" in client_for(alice).get(link).text
    assert f'/accounts/signup/?next={link}"' in client.get(link).text
    assert not Game.objects.exists()

    account = {"username": "cleo", "email": "cleo@example.org", "password1": PASSWORD}
    assert client.post("/accounts/signup/", account | {"next": link}).url == link
    game_page = client.post(link).url
    assert [seat.player.name for seat in Game.objects.get().pair] == ["alice", "cleo"]
    assert client_for(alice).get(link).url == client.get(link).url == game_page


def test_a_link_survives_confirming_the_address_in_another_browser(
    alice, terms, client, settings, mailoutbox
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    link = invite_by_link(alice, terms).get_absolute_url()
    account = {"username": "cleo", "email": "cleo@example.org", "password1": PASSWORD}
    client.post("/accounts/signup/", account | {"next": link})
    confirmation = re.search(r"http://\S+", mailoutbox[0].body)[0]
    mail_app = Client()
    assert f'name="next" value="{link}"' in mail_app.get(confirmation).text
    assert mail_app.post(confirmation).url == link


def test_a_link_starts_one_game_and_none_for_its_maker(alice, bob, outsider, terms, client_for):
    link = invite_by_link(alice, terms).get_absolute_url()
    assert "against yourself" in client_for(alice).post(link, follow=True).text
    client_for(bob).post(link)
    assert "Someone else has already accepted" in client_for(outsider).post(link, follow=True).text
    assert Game.objects.count() == 1


def test_an_unknown_link_says_so(db, client):
    reply = client.get("/wordfeud/join/nothing/")
    assert reply.status_code == 404
    assert "no such invitation" in reply.text
