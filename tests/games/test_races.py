from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from core.refusals import Refused, Stale
from games.models import Game
from games.queries.history import damage
from games.rules.turns import Pass
from games.services.clock import GRACE
from games.services.meeting import come_to
from games.services.turns import act, resign_overdue, submit, up_to_date
from players.services import vacations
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
    monkeypatch.setattr(Game, "MAX_RUNNING", 2)
    new_game(alice, bob)
    race(*[partial(new_game, alice, bob), partial(new_game, bob, alice)] * 2)
    assert Game.objects.count() == 2


def test_a_live_move_or_the_flag_wins_never_both(alice, bob):
    for _ in range(8):
        game = new_game(alice, bob, clock="5+10")
        for seat in game.pair:
            come_to(seat)
        # Her request arrived just in time, and now races two pages that see her flag as fallen.
        fell = timezone.now() - 2 * GRACE
        Game.objects.filter(pk=game.pk).update(counted_from=fell - game.bank, deadline=fell)
        moved, *_looks = race(
            partial(submit, game.pk, alice, Pass(), 0, fell),
            *(partial(up_to_date, [stored(game)]) for _page in range(2)),
        )
        assert game.moves.get().kind == ("timeout" if isinstance(moved, Refused) else "pass")
        assert damage(stored(game)) == ""


def test_two_who_come_at_once_start_the_clocks(alice, bob):
    for _ in range(8):
        game = new_game(alice, bob, clock="5+10")
        race(*(partial(come_to, seat) for seat in game.pair))
        assert stored(game).clock_state == "running"


def test_a_vacation_booked_as_the_opponent_moves_stops_the_new_turns_clock(alice, bob):
    today = bob.today(timezone.now())
    for _ in range(5):
        game = new_game(alice, bob, clock="24h")
        _moved, away = race(
            partial(act, game.pk, alice, Pass(), 0),
            partial(vacations.book, bob, today, today + timedelta(days=2)),
        )
        assert stored(game).deadline > away.ended
        away.delete()
