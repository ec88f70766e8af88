"""Bots' ratings, their lobby, and their share of the slow worker."""

from dataclasses import replace
from datetime import timedelta
from itertools import count
from unittest.mock import patch

import pytest
from django.core.cache import cache
from django.utils import timezone

from core.limits import TooFast
from core.refusals import Refused
from games import tasks
from games.display.lists import calls_on
from games.display.tallies import career_of
from games.engine.ladder import ratings
from games.engine.levels import LADDER, Level
from games.models import ClockState, Game, Invitation, Pool, Rating, RatingChange, Review
from games.rules.turns import Pass, Resign
from games.services import bots, invitations, lobby, matching, reviews, sparring
from games.services.rematches import rematch
from games.services.starting import Arrangement
from games.services.turns import act, resign_overdue
from players.models import Player
from tests.api.clients import Program, error_of
from tests.games.tables import move, new_game, stored, won_by


@pytest.fixture
def robo(make_player):
    return make_player("robo", declared_bot=True)


@pytest.fixture
def rival(make_player):
    return make_player("rival", declared_bot=True)


def two_turns(game):
    return move(move(game, Pass()), Pass())


def test_no_game_between_a_person_and_a_bot_is_rated(alice, robo, terms):
    first = won_by(alice, robo)
    rematch(first.seat_of(alice))
    games = [
        rematch(first.seat_of(robo)),
        invitations.accept(invitations.invite(alice, robo, terms), robo),
        invitations.accept(invitations.invite(robo, alice, terms), alice),
        invitations.accept(invitations.invite_by_link(alice, terms), robo),
        new_game(alice, robo, arrangement=Arrangement("League", "/")),
    ]
    late = two_turns(new_game(alice, robo))
    for game in games:
        move(two_turns(game), Resign())
    resign_overdue([late.pk], timezone.now() + timedelta(days=4))
    assert Game.objects.finished().filter(pool="", step=3).count() == 7
    assert not Rating.objects.exists()
    career = career_of(alice)
    assert (career.tally.games, career.against_bot_accounts.games) == (0, 7)


def test_bots_and_people_each_have_their_own_lobby(alice, robo, rival, terms):
    assert matching.seek(alice, terms) is None
    assert matching.seek(robo, terms) is None
    matching.sweep()
    of_alice, of_robo = Invitation.objects.open().order_by("pk")
    for player, challenge in ((robo, of_alice), (alice, of_robo)):
        assert not Program(player).read("/lobby")["items"]
        with pytest.raises(Refused, match="no longer open"):
            lobby.take(challenge.pk, player)
    game = matching.seek(rival, terms)
    assert (game.pool, {seat.player for seat in game.pair}) == (Pool.BOTS, {robo, rival})


def test_a_live_game_against_a_bot_keeps_a_person_busy(alice, bob, robo):
    game = new_game(alice, robo, clock="10+10")
    Game.objects.filter(pk=game.pk).update(clock_state=ClockState.RUNNING)
    new_game(bob, alice, clock="10+10")
    assert not calls_on(alice).go_to
    assert calls_on(bob).go_to
    with pytest.raises(Refused, match="Finish your live game"):
        lobby.check_not_playing_live(robo)


def test_the_ladder_ranks_bots_among_the_computers_levels(alice, robo, rival, client_for):
    won_by(robo, rival)
    rows = Program(alice).read("/leaderboards/bots")["items"]
    assert [row["points"] for row in rows] == sorted((row["points"] for row in rows), reverse=True)
    assert {row["level"]: row["points"] for row in rows if row["level"]} == ratings()
    assert [row["player"]["name"] for row in rows if row["rating"]] == ["robo", "rival"]
    assert client_for(alice).get("/leaderboard/bots/").text.count("bot-mark") == 2

    assert len(Program(alice).read("/leaderboards/bots", language="nl")["items"]) == len(LADDER)
    assert error_of(Program(alice).get("/leaderboards/wordfeud", pool="bots"))[0] == 400
    Player.objects.filter(pk=robo.pk).update(is_active=False)
    assert "robo" not in client_for(alice).get("/leaderboard/bots/").text


def test_the_computers_fixed_ratings_anchor_the_ladder(alice, robo, rival, terms):
    for player, level in ((robo, Level.BEGINNER), (rival, Level.EXPERT), (alice, Level.EXPERT)):
        game = bots.start_bot_game(player, level, terms)
        act(two_turns(game).pk, bots.bot_player(level), Resign())
    small, large = RatingChange.objects.order_by("pk")
    assert [(one.player, one.pool) for one in (small, large)] == [(robo, "bots"), (rival, "bots")]
    assert 1500 <= small.after < large.after - 20
    assert Rating.objects.count() == 2


@pytest.fixture
def queue(monkeypatch):
    """The ids of the games whose turns are in the slow queue."""
    queued = []
    monkeypatch.setattr(sparring, "enqueue", lambda name, game_id: queued.append(game_id))
    return queued


@pytest.fixture
def waiting(robo, queue, travel, django_capture_on_commit_callbacks):
    travel(timezone.now().replace(second=0) + timedelta(minutes=1))
    with django_capture_on_commit_callbacks(execute=True):
        computer = bots.bot_player(Level.BEGINNER)
        return [new_game(computer, robo).pk for _ in range(3)]


def test_the_queue_holds_one_turn_against_a_bot_at_a_time(waiting, queue):
    for game_id in waiting:
        assert queue == [game_id]
        tasks.spar(queue.pop())
        assert stored(Game(pk=game_id)).step == 1
    assert not queue


def test_turns_past_the_minutes_share_wait_for_the_sweep(waiting, queue, travel):
    with patch.object(sparring, "time") as clock:
        clock.monotonic.side_effect = count(step=sparring.SECONDS_A_MINUTE)
        tasks.spar(queue.pop())
    assert not queue
    travel(timezone.now() + timedelta(minutes=1))
    with patch.object(bots, "enqueue") as unrationed:
        tasks.queue_lost_thinking()
    assert (queue, unrationed.called) == ([waiting[1]], False)


def test_a_worker_that_starts_takes_up_one_of_them(waiting, queue):
    queue.clear()
    cache.clear()
    with patch.object(bots, "enqueue") as unrationed:
        tasks.resume_thinking()
    assert (queue, unrationed.called) == (waiting[:1], False)


def test_a_turn_that_fails_holds_up_no_other(waiting, queue):
    with pytest.raises(ZeroDivisionError):
        sparring.spar(queue.pop(), lambda game_id: 1 / 0)
    assert queue == [waiting[1]]


def test_games_between_bots_are_reviewed_only_on_request_and_few(robo, rival, monkeypatch):
    monkeypatch.setattr(reviews, "_OF_BOTS", replace(reviews._OF_BOTS, count=1))
    first, second = won_by(robo, rival), won_by(robo, rival)
    tasks.queue_lost_thinking()
    assert not Review.objects.exists()
    reviews.request_review(first)
    with pytest.raises(TooFast):
        reviews.request_review(second)
