from functools import partial

import pytest

from games.models import Game
from games.rules.turns import Pass
from games.services import starting
from games.services.history import damage
from games.services.turns import Stale, act, resign_overdue
from players.refusals import Refused
from tests.games.tables import new_game, stored
from tests.racing import race

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_move_sent_four_times_at_once_is_made_once(game, alice):
    results = race(*[partial(act, game.pk, alice, Pass(), 0)] * 4)
    assert sorted(type(result) is Stale for result in results) == [False, True, True, True]
    assert game.moves.count() == 1


def test_a_move_or_the_sweep_wins_never_both(alice, bob):
    for _ in range(8):
        game = new_game(alice, bob)
        # The sweep's clock is past this turn's deadline, though not past the next turn's.
        moved, _swept = race(
            partial(act, game.pk, alice, Pass(), 0),
            partial(resign_overdue, [game.pk], game.deadline + game.deadline.resolution),
        )
        assert game.moves.get().kind == ("timeout" if isinstance(moved, Refused) else "pass")
        assert damage(stored(game)) == ""


def test_moves_in_two_games_between_the_same_players_do_not_deadlock(alice, bob):
    for _ in range(8):
        hers, his = new_game(alice, bob), new_game(bob, alice)
        results = race(
            partial(act, hers.pk, alice, Pass(), 0), partial(act, his.pk, bob, Pass(), 0)
        )
        assert [game.step for game in results] == [1, 1]


def test_games_started_at_once_keep_to_the_limit(alice, bob, monkeypatch):
    monkeypatch.setattr(starting, "MAX_RUNNING_GAMES", 2)
    new_game(alice, bob)
    race(*[partial(new_game, alice, bob), partial(new_game, bob, alice)] * 2)
    assert Game.objects.count() == 2
