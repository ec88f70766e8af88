"""Which review is made when: bots first, then whoever is looking, then the backlog."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.choices import ENGINE_VERSION, Analysis, Choice
from games.engine.levels import Level
from games.models import Game, Review
from games.queries.thinking import bots_are_waiting
from games.rules.turns import Pass, Resign
from games.services import review_backlog, reviews
from games.services.bots import bot_player
from games.services.review_backlog import take_up_games
from games.services.reviews import request_review, review_turn
from games.services.sweeping import sweep_stale_turns
from tests.games.reviewed import missed_bingo_game
from tests.games.tables import move, new_game, won_by
from tests.games.test_review import text_of, url


@pytest.fixture
def queue(monkeypatch):
    """The turns that wait for the slow worker, which judges each at once."""
    waiting, passed = [], Choice(Pass(), 0, ())
    monkeypatch.setattr(reviews, "enqueue", lambda task, *turn: waiting.append(turn))
    monkeypatch.setattr(reviews, "_analyse", lambda game, turn: Analysis(passed, (passed,)))
    return waiting


def work_off(queue):
    """The games in the order that their turns were taken."""
    order = []
    while queue:
        assert len(queue) == 1
        order.append(queue[0][0])
        review_turn(*queue.pop())
    return order


def complete():
    return set(Review.objects.filter(completed_at__isnull=False).values_list("game", flat=True))


def test_however_many_reviews_are_opened_a_bot_finds_one_turn_in_the_queue(alice, bob, queue):
    games = [won_by(alice, bob) for _ in range(5)]
    for game in games * 2:
        request_review(game)
    take_up_games()

    assert len(work_off(queue)) == 10
    assert complete() == {game.pk for game in games}


def test_a_review_that_is_being_looked_at_goes_ahead(alice, bob, queue, travel):
    wanted, left, newer, newest = (won_by(alice, bob) for _ in range(4))
    take_up_games()
    request_review(left)
    travel(timedelta(seconds=10))
    request_review(wanted)

    order = [newest, wanted, wanted, newest, newer, newer, left, left]
    assert work_off(queue) == [game.pk for game in order]


def test_the_backlog_is_taken_up_a_minutes_worth_at_a_time(alice, bob, queue, monkeypatch):
    monkeypatch.setattr(review_backlog, "TURNS_A_MINUTE", 4)
    ids = [won_by(alice, bob).pk for _ in range(5)]

    for _ in range(3):  # No worker takes them meanwhile.
        take_up_games()
    work_off(queue)
    assert complete() == set(ids[3:])
    for _ in range(2):
        take_up_games()
        work_off(queue)
    assert complete() == set(ids)


def test_only_finished_games_with_a_person_are_taken_up_however_late_they_end(
    alice, bob, make_player, queue
):
    slow = move(new_game(alice, bob), Pass())
    won_by(bot_player(Level.STRONG), make_player("robot", declared_bot=True))
    against_a_bot = won_by(bot_player(Level.STRONG), alice)
    for _ in range(2):
        take_up_games()
        work_off(queue)
    assert complete() == {against_a_bot.pk}

    move(slow, Resign())
    take_up_games()
    work_off(queue)
    assert complete() == {against_a_bot.pk, slow.pk}


def test_the_sweep_that_ends_games_does_nothing_for_their_reviews(alice, bob, travel):
    move(new_game(alice, bob), Pass())
    travel(timedelta(days=4))

    with CaptureQueriesContext(connection) as queries:
        sweep_stale_turns()

    assert Game.objects.get().is_over
    assert not [it for it in queries if "review" in it["sql"]]


@pytest.mark.parametrize("trouble", [ValueError, SystemExit])
def test_a_review_that_fails_or_kills_its_worker_says_so_and_holds_up_no_other(
    alice, bob, queue, monkeypatch, client_for, travel, trouble
):
    sound, broken = won_by(alice, bob), won_by(alice, bob)
    analyse = reviews._analyse

    def fail(game, turn):
        if (game, turn) == (broken, 1):
            raise trouble
        return analyse(game, turn)

    monkeypatch.setattr(reviews, "_analyse", fail)
    for _ in range(4):
        take_up_games()
        try:
            work_off(queue)
        except SystemExit:
            travel(timedelta(minutes=1))

    assert complete() == {sound.pk}
    assert "failed at turn 2" in text_of(client_for(alice).get(url(broken)))
    assert client_for(alice, htmx=True).get(url(broken, "review_progress")).status_code == 286
    assert not queue

    monkeypatch.setattr(reviews, "_analyse", analyse)
    travel(timedelta(days=1, minutes=1))
    take_up_games()
    work_off(queue)
    assert complete() == {sound.pk, broken.pk}


@pytest.mark.parametrize("ask", [request_review, lambda game: take_up_games()])
def test_a_review_from_before_luck_was_measured_is_made_again(alice, bob, queue, ask):
    game = won_by(alice, bob)
    Review.objects.create(game=game, turns=[[], []], done=2, total=2)

    ask(game)
    work_off(queue)

    review = Review.objects.get()
    assert (review.engine, len(review.analyses)) == (ENGINE_VERSION, 2)


def test_a_new_engine_keeps_complete_reviews_and_starts_half_made_ones_again(
    alice, bob, queue, monkeypatch, client_for
):
    kept, half = missed_bingo_game(alice, bob), won_by(alice, bob)
    request_review(kept)
    work_off(queue)
    request_review(half)
    review_turn(*queue.pop())

    monkeypatch.setattr(reviews, "ENGINE_VERSION", ENGINE_VERSION + 1)

    assert len(work_off(queue)) == 3
    assert Review.objects.get(game=half).engine == ENGINE_VERSION + 1
    assert f"version {ENGINE_VERSION} of the engine" in text_of(client_for(alice).get(url(kept)))


def test_a_bot_counts_as_waiting_only_while_its_turn_is_fresh(alice, travel):
    game = new_game(alice, bot_player(Level.STRONG))
    assert not bots_are_waiting()
    move(game, Pass())
    assert bots_are_waiting()
    travel(timedelta(minutes=1))
    assert not bots_are_waiting()
