from datetime import timedelta

import pytest

from core.refusals import Refused
from games.models import Game, Invitation
from games.queries import offers
from games.rules.turns import Resign
from games.services import lobby, matching
from games.services.invitations import withdraw
from players.services import presence
from players.services.blocks import block, unblock
from players.services.groups import join_group, leave_group
from tests.games.lobby.challenges import challenge, club_of, ping, players_of, seek
from tests.games.tables import move, new_game

SECOND = timedelta(seconds=1)


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_two_must_want_the_same_dictionary_board_and_clock(alice, bob):
    seek(alice, "24h")
    others = [seek(bob, "24h", "en-intl"), seek(bob, "24h", random_board=True), seek(bob, "24h+5d")]
    assert others == [None] * 3
    game = seek(bob, "24h")
    assert (players_of(game), game.clock.code) == ([alice, bob], "24h")
    assert [one.sender for one in offers.waiting()] == [bob] * 3


def test_asking_again_neither_matches_oneself_nor_waits_twice(alice):
    assert [seek(alice), seek(alice)] == [None, None]
    assert Invitation.objects.count() == 1


def test_a_form_sent_twice_finds_the_same_game(alice, bob):
    seek(alice, key="k")
    assert seek(bob, key="k") == seek(bob, key="k") == seek(alice, key="k") == Game.objects.get()
    assert not offers.waiting()


def test_a_wait_can_be_withdrawn_and_lapses_after_a_day(alice, bob, outsider, travel):
    withdraw(challenge(alice))
    assert seek(bob) is None
    travel(timedelta(days=1, minutes=1))
    assert seek(outsider) is None
    travel(timedelta(hours=23))
    assert players_of(seek(alice)) == [outsider, alice]


def test_a_block_keeps_two_apart_and_the_longest_wait_is_served(alice, bob, outsider):
    block(alice, bob)
    assert [seek(bob), seek(alice)] == [None, None]
    assert players_of(seek(outsider)) == [bob, outsider]


def test_two_are_paired_when_the_last_block_between_them_is_lifted(alice, bob, committing):
    block(alice, bob)
    block(bob, alice)
    assert [seek(bob), seek(alice)] == [None, None]
    with committing():
        unblock(bob, alice)
    assert not Game.objects.exists()
    with committing():
        unblock(alice, bob)
    assert players_of(Game.objects.get()) == [bob, alice]
    assert not offers.waiting()


def test_two_are_paired_when_a_game_ends_and_makes_room(
    alice, bob, outsider, monkeypatch, committing
):
    monkeypatch.setattr(Game, "MAX_RUNNING", 1)
    seek(alice)
    running = new_game(alice, outsider)
    assert not offers.open_to(bob)
    assert seek(bob) is None
    with committing():
        move(running, Resign())
    assert players_of(bob.seats.get().game) == [alice, bob]


def test_a_maker_who_has_just_become_busy_is_passed_over(alice, bob, outsider, monkeypatch):
    monkeypatch.setattr(Game, "MAX_RUNNING", 1)
    seek(bob)
    take = lobby.take

    def be_overtaken(*arguments, **more):
        new_game(bob, outsider)
        return take(*arguments, **more)

    monkeypatch.setattr(lobby, "take", be_overtaken)
    assert seek(alice) is None
    assert offers.on_offer().get().sender == alice


@pytest.mark.parametrize("club_first", [True, False])
def test_a_challenge_for_a_group_is_paired_only_within_it(alice, bob, club_first):
    club = club_of(alice)
    wishes = [(alice, club), (bob, None)][:: 1 if club_first else -1]
    assert [seek(player, group=group) for player, group in wishes] == [None, None]
    matching.sweep()
    assert not Game.objects.exists()
    join_group(bob, club)
    matching.sweep()
    assert players_of(Game.objects.get()) == [player for player, _group in wishes]


def test_leaving_a_group_withdraws_the_challenges_for_it(alice, bob):
    club = club_of(alice, bob)
    seek(bob, group=club)
    public = challenge(bob, "24h")
    leave_group(bob, club)
    with pytest.raises(Refused, match="not in that group"):
        seek(bob, group=club)
    join_group(bob, club)
    assert list(offers.open_to(alice)) == [public]


def test_a_search_that_an_earlier_release_stored_is_a_challenge(alice, bob, terms):
    asked = challenge(alice)
    Invitation.objects.all().delete()
    Invitation.objects.create(
        kind="stranger", sender=alice, dictionary=terms.dictionary, lapses_at=asked.lapses_at
    )
    assert offers.open_to(bob).get().sender == alice
    assert players_of(seek(bob)) == [alice, bob]


def test_a_live_challenge_is_on_offer_only_while_its_maker_is_there(alice, bob, travel):
    live, daily = challenge(alice, "5+10"), challenge(alice)
    assert list(offers.open_to(bob)) == [live, daily]
    travel(presence.LASTS + SECOND)
    assert list(offers.open_to(bob)) == [daily]
    with pytest.raises(Refused, match="alice has just left"):
        lobby.take(live.pk, bob)
    presence.drop_absent()
    travel(lobby.GRACE + SECOND)
    ping(alice)
    assert list(offers.waiting()) == [daily]


def test_a_maker_who_is_back_in_a_moment_goes_on_waiting_and_is_paired(alice, bob, travel):
    live = challenge(alice, "5+10")
    travel(presence.LASTS + SECOND)
    presence.drop_absent()
    ping(alice)
    assert offers.waiting().get().lapses_at >= live.lapses_at
    travel(presence.LASTS + SECOND)
    assert seek(bob, "5+10") is None
    ping(alice)
    assert players_of(Game.objects.get()) == [alice, bob]


def test_the_sweep_ends_a_live_challenge_whose_maker_left_unseen(alice, travel):
    seek(alice, "5+10")
    travel(presence.LASTS + SECOND)
    matching.sweep()
    travel(lobby.GRACE + SECOND)
    assert not offers.waiting()


def test_nobody_gets_two_live_games_at_once(alice, bob, outsider):
    first, _second, daily = challenge(alice, "5+10"), challenge(alice, "20+0"), challenge(alice)
    seek(bob, "10+10")
    others = challenge(outsider, "10+10", "nl")
    lobby.take(first.pk, bob)
    assert list(offers.waiting()) == [daily, others]
    with pytest.raises(Refused, match="Finish your live game"):
        lobby.take(others.pk, bob)
    with pytest.raises(Refused, match="Finish your live game"):
        seek(alice, "20+0")
