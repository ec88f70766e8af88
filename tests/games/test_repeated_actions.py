"""Each action between people, sent four times at once by htmx, acts once."""

from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.urls import reverse

from games.models import ChatMessage, Game, Invitation, Report
from games.models.notice_kinds import NoticeKind
from games.rules.turns import Resign
from games.services import invitations
from games.services.rematches import rematch
from players.models import Block, FriendGroup, FriendRequest, Friendship, Membership, Notice
from players.queries import groups
from players.services import friends
from tests.games.tables import move, stored
from tests.racing import race

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def hammer(client_for):
    """Gives how many statements that start with `counting` changed a row."""

    def send(player, path, counting="", **data):
        changed = []

        def watch(execute, sql, parameters, many, context):
            result = execute(sql, parameters, many, context)
            changed.append(sql.startswith(counting) and context["cursor"].rowcount > 0)
            return result

        def post(client):
            with connection.execute_wrapper(watch):
                return client.post(path, data).status_code

        statuses = race(*(partial(post, client_for(player, htmx=True)) for _ in range(4)))
        assert set(statuses) <= {200, 204, 409}
        return sum(changed)

    return send


def url(name, row):
    return reverse(f"games:{name}", args=[row.pk])


def test_friends_and_blocks(hammer, alice, bob):
    for player, action, counts in [
        (alice, "request", (1, 0, 0)),
        (alice, "withdraw", (0, 0, 0)),
        (alice, "request", (1, 0, 0)),
        (bob, "accept", (0, 2, 0)),
        (bob, "remove", (0, 0, 0)),
        (bob, "block", (0, 0, 1)),
        (bob, "unblock", (0, 0, 0)),
    ]:
        hammer(player, f"/friends/with/{'bob' if player == alice else 'alice'}/", action=action)
        assert tuple(one.objects.count() for one in (FriendRequest, Friendship, Block)) == counts
    assert Notice.objects.count() == 1


def test_a_friend_link(hammer, alice, bob):
    link = friends.link_of(alice)
    hammer(bob, link.get_absolute_url())
    assert Friendship.objects.count() == 2
    renewals = 'UPDATE "players_friendlink"'
    assert hammer(alice, "/friends/renew-link/", renewals, token=link.token) == 1


def test_groups(hammer, alice, bob):
    hammer(alice, "/groups/new/", name="Club")
    club = FriendGroup.objects.get()
    hammer(bob, f"/groups/join/{club.token}/")
    assert Membership.objects.count() == 2
    page, renewals = club.get_absolute_url(), 'UPDATE "players_friendgroup"'
    assert hammer(alice, page, renewals, action="renew", token=club.token) == 1
    assert hammer(alice, page, renewals, action="remove", member="bob") == 1
    assert groups.member_ids(club) == [alice.pk]
    hammer(alice, page, action="leave")
    assert not FriendGroup.objects.exists()


@pytest.mark.parametrize("kind", ["name", "link", "stranger"])
def test_finding_a_game(hammer, alice, bob, kind):
    form = {"kind": kind, "opponent": "bob", "dictionary": "en-us", "board": "standard", "key": "k"}
    hammer(alice, "/wordfeud/new/", **form)
    invitation = Invitation.objects.get()
    if kind == "stranger":
        hammer(bob, "/wordfeud/new/", **form)
    else:
        hammer(bob, invitation.get_absolute_url() if kind == "link" else url("accept", invitation))
    assert (Game.objects.count(), Invitation.objects.open().count()) == (1, 0)


def test_closing_an_invitation(hammer, alice, bob, terms):
    invitation = invitations.invite(alice, bob, terms)
    for player, verb in [(bob, "decline"), (alice, "withdraw")]:
        assert hammer(player, url(verb, invitation), 'UPDATE "games_invitation"') == 1


def test_in_a_game(hammer, game, bob):
    hammer(bob, url("give_a_day", game), step=0, days_given=0)
    assert stored(game).deadline - game.deadline == timedelta(days=1)
    assert Notice.objects.filter(kind=NoticeKind.DAY_GIVEN).count() == 1
    hammer(bob, url("chat_send", game), text="gg", seen=0)
    hammer(bob, url("report", game), reason="Slow")
    assert (ChatMessage.objects.get().text, Report.objects.get().reason) == ("gg", "Slow")


def test_after_a_game(hammer, game, alice, bob):
    ended = move(game, Resign())
    assert hammer(alice, url("share", game), 'UPDATE "games_game"') == 1
    hammer(alice, url("rematch", game))
    hammer(bob, url("rematch", game), accept="yes")
    assert rematch(ended.pair[0]) == Invitation.objects.get().game
    assert Game.objects.count() == 2
