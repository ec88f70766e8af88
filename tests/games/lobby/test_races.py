from functools import partial

import pytest

from core.refusals import Refused
from games.models import Game, Invitation
from games.queries import offers
from games.services import lobby, matching
from games.services.invitations import withdraw
from players.models import Block
from players.services.groups import leave_group
from tests.games.lobby.challenges import challenge, club_of, seek
from tests.racing import race

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.database]


@pytest.fixture(autouse=True)
def _nobody_leaves(monkeypatch):
    monkeypatch.setattr("players.services.presence.LASTS", lobby.GRACE * 100)


def refusals(results):
    return [result.code for result in results if isinstance(result, Refused)]


def test_two_accepts_have_one_winner(alice, bob, outsider):
    for games in range(1, 6):
        take = partial(lobby.take, challenge(alice).pk)
        assert refusals(race(partial(take, bob), partial(take, outsider))) == ["challenge_taken"]
        assert Game.objects.count() == games


def test_an_accept_and_a_withdrawal_have_one_winner(alice, bob):
    for _ in range(6):
        made = challenge(alice)
        lost = refusals(race(partial(lobby.take, made.pk, bob), partial(withdraw, made)))
        made.refresh_from_db()
        assert lost == ["invitation_accepted" if made.game else "challenge_gone"]
        assert made.answer == ("accepted" if made.game else "withdrawn")


@pytest.mark.parametrize("clock", ["72h", "5+10"])
def test_all_who_come_at_once_are_paired(make_player, clock):
    players = [make_player(f"player{number}") for number in range(6)]
    assert not refusals(race(*(partial(seek, player, clock) for player in players)))
    assert [player.seats.count() for player in players] == [1] * 6
    assert not offers.waiting()


def test_two_who_accept_each_others_live_challenge_get_one_game(alice, bob):
    for _ in range(4):
        hers, his = challenge(alice, "5+10"), challenge(bob, "20+0", "nl")
        results = race(partial(lobby.take, hers.pk, bob), partial(lobby.take, his.pk, alice))
        assert refusals(results) == ["challenge_gone"]
        Game.objects.get().delete()


def test_sweeps_and_an_accept_give_each_challenge_one_game(alice, bob, outsider):
    for _ in range(4):
        Block.objects.create(player=alice, blocked=bob)
        seek(alice)
        his = challenge(bob)
        Block.objects.all().delete()
        race(matching.sweep, matching.sweep, partial(lobby.take, his.pk, outsider))
        assert bob.seats.get().game == Game.objects.get()
        Game.objects.all().delete()
        Invitation.objects.all().delete()


def test_a_challenge_does_not_outlive_a_group_that_ends_as_it_is_made(alice):
    for _ in range(4):
        club = club_of(alice)
        race(partial(seek, alice, group=club), partial(leave_group, alice, club))
        assert not offers.waiting()
