from dataclasses import replace
from datetime import timedelta

import pytest

from games.engine import bots as thinking
from games.engine.bots import MOST_SWAPS
from games.engine.levels import Level
from games.models import Game, Move
from games.queries import history
from games.rules.turns import Pass, Resign
from games.services.bots import bot_player, start_bot_game, take_bot_turn
from games.services.sweeping import sweep_stale_turns
from games.services.turns import act
from games.tasks import queue_lost_thinking
from players.models import Player, names
from tests.games.tables import across, best_action, move, new_game, stored
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph
from words.models import BlockedWord
from words.services.revising import install_list
from words.shipped import shipped_lists
from wordsite.celery import app


@pytest.fixture
def commit(django_capture_on_commit_callbacks):
    """Runs the tasks that are queued inside it. Any others are lost."""
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def waiting(alice):
    """A game in which the bot is to move, and its task was lost."""
    return move(new_game(alice, bot_player(Level.STRONG)), Pass())


def test_a_bot_answers_each_move_to_the_end_of_the_game(alice, terms, commit):
    game = start_bot_game(alice, Level.CASUAL, replace(terms, random_board=True))
    while not (game := stored(game)).is_over:
        with commit():
            act(game.pk, alice, best_action(game), game.step)

    assert game.moves.filter(seat=1, kind=Move.Kind.PLAY).count() > 5
    assert history.damage(game) == ""


@pytest.mark.parametrize("code", shipped_lists())
def test_a_bot_plays_in_every_language(alice, commit, code):
    with commit():
        game = new_game(bot_player(Level.STRONG), alice, code, racks=("AEINST?", "AEINST?"))

    assert stored(game).moves.get().kind == Move.Kind.PLAY


def test_a_second_tap_gives_the_same_game(alice, terms):
    game = start_bot_game(alice, Level.BEGINNER, terms)

    assert start_bot_game(alice, Level.BEGINNER, terms) == game
    assert start_bot_game(alice, Level.CASUAL, terms) != game
    assert start_bot_game(alice, Level.BEGINNER, replace(terms, random_board=True)) != game


@pytest.mark.parametrize("level", Level)
def test_nobody_can_take_a_bots_name_or_sign_in_as_it(db, level):
    bot = bot_player(level)

    assert not names.VALIDATORS[0].regex.match(bot.username)
    assert not bot.has_usable_password()
    assert not Player.objects.people().exists()


@pytest.mark.parametrize("name", ["Hazel Bot", "hazel bot"])
def test_a_person_who_has_a_bots_name_keeps_it_and_stays_a_person(db, name):
    person = Player.objects.create_user(name)

    bot = bot_player(Level.CLUB)

    assert (bot.username, bot.bot_level) == ("Hazel Bot 2", Level.CLUB)
    assert Player.objects.people().get() == person
    person.delete()
    assert bot_player(Level.CLUB) == bot


def test_a_bot_is_told_the_play_that_it_answers(alice, monkeypatch):
    told = []
    monkeypatch.setattr(
        "games.engine.bots.choose_action",
        lambda *_, last_play, **__: told.append(last_play) or Pass(),
    )
    game = new_game(alice, bot_player(Level.EXPERT))
    play = best_action(game)

    for action in (play, Pass()):
        take_bot_turn(move(stored(game), action).pk)

    assert told == [play.placements, ()]


def test_a_bot_never_runs_out_of_time(waiting, travel):
    travel(timedelta(days=30))
    sweep_stale_turns()

    assert not stored(waiting).is_over


def test_the_sweep_picks_up_a_lost_task_but_not_a_fresh_one(waiting, travel, commit):
    with commit():
        queue_lost_thinking()
    assert stored(waiting).step == 1

    travel(timedelta(minutes=1))
    with commit():
        queue_lost_thinking()
    assert stored(waiting).step == 2


def test_a_turn_that_fails_is_put_off_and_stops_no_other(waiting, bob, travel, commit):
    other = move(new_game(bob, bot_player(Level.STRONG)), Pass())
    Game.objects.filter(pk=waiting.pk).update(layout="broken")
    travel(timedelta(minutes=1))

    with commit():
        queue_lost_thinking()
    with commit() as queued_again:
        queue_lost_thinking()

    assert (stored(waiting).step, stored(other).step, queued_again) == (1, 2, [])


def test_a_task_that_runs_twice_moves_once(waiting):
    take_bot_turn(waiting.pk)
    take_bot_turn(waiting.pk)

    assert stored(waiting).step == 2


def test_a_resignation_while_the_bot_thinks_stands(waiting, alice, monkeypatch):
    def resign_meanwhile(*arguments, **options):
        act(waiting.pk, alice, Resign())
        return Pass()

    monkeypatch.setattr(thinking, "choose_action", resign_meanwhile)
    take_bot_turn(waiting.pk)

    assert waiting.moves.last().kind == Move.Kind.RESIGN


def test_a_bot_leaves_a_blocked_word_and_stops_swapping(alice):
    install_list("tiny", WordGraph.build(ALPHABETS["en"], ["at", "cat"]))
    BlockedWord.objects.create(language="en", word="CAT", blocked=True)
    game = new_game(alice, bot_player(Level.STRONG), "tiny", racks=("ATEEEEE", "CC?BBDD"))
    game = move(game, across(7, 7, "AT"))
    BlockedWord.objects.create(language="en", word="AT", blocked=True)

    for _ in range(MOST_SWAPS):
        take_bot_turn(game.pk)
        move(game, Pass())
    take_bot_turn(game.pk)

    kinds = list(game.moves.filter(seat=1).values_list("kind", flat=True))
    assert kinds == ["swap"] * MOST_SWAPS + ["pass"]


def test_thinking_has_a_queue_of_its_own():
    def queue_of(task):
        return app.amqp.router.route({}, task)["queue"].name

    assert queue_of("games.tasks.move_bot") == queue_of("games.tasks.review_turn") == "slow"
    assert "slow" not in map(queue_of, app.conf.beat_schedule)
