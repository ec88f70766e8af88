"""Each cap that is a count and then an insert, with eight at once asking for the last places."""

from dataclasses import replace
from functools import partial

import pytest

from core.refusals import Refused
from games.engine.levels import Level
from games.models import ChatMessage, Game, Invitation, Seat
from games.queries import offers
from games.rules.turns import Resign
from games.services import chat, invitations, lobby, matching
from games.services.bots import bot_player, start_bot_game
from games.services.invitations import accept, invite, invite_by_link
from games.services.rematches import rematch
from players.models import Friendship, Membership, PushDevice
from players.notices import devices
from players.services import friends, groups
from tests.games.tables import move, new_game
from tests.players.notices.conftest import push_service  # noqa: F401
from tests.racing import race

pytestmark = pytest.mark.django_db(transaction=True)
CAP = 3


@pytest.fixture
def eight(make_player):
    return [make_player(f"player{number}") for number in range(8)]


@pytest.fixture
def check(monkeypatch):
    def run(module, name, rows, calls):
        monkeypatch.setattr(module, name, CAP)
        results = race(*calls)
        assert rows.count() == CAP
        assert sum(isinstance(result, Refused) for result in results) == 8 - CAP

    return run


def test_friends(check, alice, eight):
    link = friends.link_of(alice)
    for other in eight[2:]:
        friends.send_request(other, alice)
    calls = [partial(friends.accept_link, other, link) for other in eight[:2]]
    calls += [partial(friends.accept_request, alice, other) for other in eight[2:5]]
    calls += [partial(friends.send_request, alice, other) for other in eight[5:]]
    check(friends, "_MAX_FRIENDS", Friendship.objects.filter(player=alice), calls)


def test_groups(check, alice, eight):
    calls = [partial(groups.create_group, alice, other.name) for other in eight[:4]]
    calls += [partial(groups.join_group, alice, groups.create_group(o, "Club")) for o in eight[4:]]
    check(groups, "_MAX_GROUPS", Membership.objects.filter(player=alice), calls)


def test_members(check, alice, eight):
    club = groups.create_group(alice, "Club")
    calls = [partial(groups.join_group, other, club) for other in eight]
    club.memberships.all().delete()
    check(groups, "MAX_MEMBERS", club.memberships, calls)


def test_waiting_invitations(check, alice, eight, terms):
    ended = [move(new_game(alice, other), Resign()) for other in eight[:2]]
    calls = [partial(rematch, game.pair[0]) for game in ended]
    calls += [partial(invite, alice, other, terms) for other in eight[2:4]]
    calls += [partial(invite_by_link, alice, terms)] * 2
    calls += [partial(matching.seek, alice, replace(terms, random_board=r)) for r in (False, True)]
    check(invitations, "MAX_OPEN", Invitation.objects.open(), calls)


def test_invitations_to_one_player(check, alice, bob, terms):
    calls = [partial(invite, alice, bob, terms)] * 8
    check(invitations, "_MAX_OPEN_TO_ONE", Invitation.objects.open(), calls)


def test_running_games(check, alice, eight, terms):
    against_bot = move(new_game(alice, bot_player(Level(1))), Resign())
    matching.seek(eight[0], terms)
    calls = [
        partial(rematch, against_bot.pair[0]),
        partial(lobby.take, offers.waiting().get().pk, alice),
        *(partial(start_bot_game, alice, Level(n), terms) for n in (2, 3)),
        *(partial(accept, invite(other, alice, terms), alice) for other in eight[1:3]),
        *(partial(accept, invite_by_link(alice, terms), other) for other in eight[3:5]),
    ]
    check(Game, "MAX_RUNNING", Seat.objects.filter(player=alice, result=""), calls)


def test_chat_messages(check, game):
    calls = [partial(chat.send_message, game.pair[0], str(number)) for number in range(8)]
    check(chat, "MAX_MESSAGES", ChatMessage.objects, calls)


def test_push_devices(monkeypatch, alice, push_service):  # noqa: F811
    monkeypatch.setattr(devices, "_MAX_DEVICES", CAP)
    race(*(partial(push_service.subscribe, alice, str(number)) for number in range(8)))
    assert PushDevice.objects.count() == CAP
