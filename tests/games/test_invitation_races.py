from functools import partial

import pytest

from core.refusals import Refused
from games.models import Game
from games.rules.turns import Resign
from games.services.invitations import accept, invite, invite_by_link, withdraw
from games.services.rematches import rematch
from tests.games.tables import move, new_game, stored
from tests.racing import race

racing = pytest.mark.django_db(transaction=True)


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
