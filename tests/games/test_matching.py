from datetime import timedelta
from functools import partial

import pytest

from games.models import Game, Invitation
from games.rules.turns import Resign
from games.services import starting
from games.services.invitations import accept, invite, invite_by_link, withdraw
from games.services.matching import seek_stranger
from games.services.rematches import rematch
from players.blocks import block
from players.refusals import Refused
from tests.games.tables import move, new_game, stored
from tests.racing import race
from words.models import Dictionary

racing = pytest.mark.django_db(transaction=True)


def seek(player, dictionary="en-us", random_board=False, key=""):
    return seek_stranger(player, Dictionary.objects.get(pk=dictionary), random_board, key)


def players_of(game):
    return [seat.player for seat in game.pair]


def test_the_stranger_who_waited_moves_first_with_the_default_turn(alice, bob, client_for):
    wish = {"kind": "stranger", "dictionary": "de", "board": "random", "turn_hours": "24"}
    page = client_for(alice).post("/wordfeud/new/", wish, follow=True)
    assert "Looking for a stranger" in page.text
    reply = client_for(bob).post("/wordfeud/new/", wish)
    game = Game.objects.get()
    assert reply.url == game.get_absolute_url()
    assert players_of(game) == [alice, bob]
    assert (game.language, game.has_random_board) == ("de", True)
    assert game.turn_length == timedelta(hours=72)
    assert not Invitation.objects.open().exists()


def test_strangers_must_want_the_same_dictionary_and_board(alice, bob):
    assert [seek(alice), seek(bob, "en-intl"), seek(bob, random_board=True)] == [None] * 3


def test_asking_again_neither_matches_oneself_nor_waits_twice(alice):
    assert [seek(alice), seek(alice)] == [None, None]
    assert Invitation.objects.count() == 1


def test_a_form_sent_twice_finds_the_same_game(alice, bob):
    seek(alice)
    assert seek(bob, key="k") == seek(bob, key="k") == Game.objects.get()
    assert not Invitation.objects.open().exists()


def test_a_wait_can_be_cancelled_and_lapses_after_a_day(alice, bob, outsider, travel):
    seek(alice)
    withdraw(Invitation.objects.get())
    assert seek(bob) is None
    travel(timedelta(days=1, minutes=1))
    assert seek(outsider) is None
    travel(timedelta(hours=23))
    assert players_of(seek(alice)) == [outsider, alice]


def test_a_block_keeps_two_apart_and_the_longest_wait_is_served(alice, bob, outsider):
    block(alice, bob)
    assert [seek(bob), seek(alice)] == [None, None]
    assert players_of(seek(outsider)) == [bob, outsider]


def test_a_stranger_with_no_room_is_passed_over(alice, bob, outsider, monkeypatch):
    monkeypatch.setattr(starting, "MAX_RUNNING_GAMES", 1)
    seek(alice)
    new_game(alice, outsider)
    assert seek(bob) is None


@racing
def test_two_who_accept_one_link_at_once_get_one_game(alice, bob, outsider, terms):
    for games in range(1, 6):
        link = invite_by_link(alice, terms)
        results = race(partial(accept, link, bob), partial(accept, link, outsider))
        assert sorted(isinstance(result, Refused) for result in results) == [False, True]
        assert Game.objects.count() == Game.objects.played_by(alice).count() == games


@racing
def test_accepting_or_withdrawing_wins_never_both(alice, bob, terms):
    for _ in range(5):
        invitation = invite(alice, bob, terms)
        game, withdrawal = race(partial(accept, invitation, bob), partial(withdraw, invitation))
        assert isinstance(game, Refused) != isinstance(withdrawal, Refused)


@racing
def test_strangers_who_come_at_once_are_all_paired(make_player):
    players = [make_player(f"player{number}") for number in range(6)]
    race(*(partial(seek, player) for player in players))
    assert [player.seats.count() for player in players] == [1] * 6
    assert not Invitation.objects.open().exists()


@racing
def test_two_who_ask_for_a_rematch_at_once_get_one_game(alice, bob):
    for _ in range(4):
        old = move(new_game(alice, bob), Resign())
        results = race(*(partial(rematch, stored(old).pair[seat]) for seat in (0, 1)))
        [game] = filter(None, results)
        assert old.rematches.get().game == game


@racing
def test_games_that_end_at_once_each_count_for_the_rating(alice, bob):
    games = [new_game(*pair) for pair in [(alice, bob), (bob, alice)] * 2]
    Game.objects.update(step=2)
    race(*(partial(move, game, Resign()) for game in games))
    history = list(alice.rating_changes.order_by("pk"))
    assert [change.before for change in history] == [1500, *(one.after for one in history[:3])]
    assert alice.ratings.get().games == 4
