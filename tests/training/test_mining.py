from datetime import UTC, date, datetime
from random import Random

import pytest

from games.engine.levels import Level
from games.engine.moves import best_plays
from games.rules.board import Placement
from games.rules.turns import Pass
from games.services.bots import bot_player
from tests.games.tables import move, new_game
from tests.training.posing import exercise
from training.models import Exercise, Solver
from training.queries.exercises import unused_by_language
from training.rules.familiar import familiar_words
from training.rules.mining import MARGIN, mine_game, words_formed
from training.services import background, solving, stock
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.commonness import FAMILIAR, common_words
from words.models import LANGUAGES
from words.shipped import shipped_graph


def words_in(find):
    board = find.position.board
    on_board = words_formed({}, [Placement(*it) for it in board.items()])
    return {*on_board, *(w for play in find.answers for w in words_formed(board, play.placements))}


def finds_in(code, avoid=()):
    words, random = shipped_graph(code), Random(1)
    familiar = familiar_words(words.alphabet)
    return (
        words,
        familiar,
        [it for _ in range(6) if (it := mine_game(words, familiar, avoid, random))],
    )


@pytest.mark.parametrize("code", ["en-us", "es"])
def test_a_mined_position_has_one_clear_top_score_in_familiar_words(code):
    words, familiar, finds = finds_in(code)
    assert finds
    for find in finds:
        plays = best_plays(find.position, words, limit=len(find.answers) + 1)
        *top, runner_up = plays
        assert {it.placements for it in top} == {it.placements for it in find.answers}
        assert {it.points for it in top} == {find.points}
        assert runner_up.points <= find.points - MARGIN
        assert words_in(find) <= familiar
        assert find.position.bag_size >= 7


@pytest.mark.parametrize(
    ("language", "kept", "left_out"),
    [
        ("en", "QUEEN ANALYST HELLO", "FORWENT ZINCS STUPID"),
        ("nl", "MISSCHIEN EI", "GEERT GATES GEIL"),
        ("nb", "GULROT", "IRENE SHIT"),
        ("da", "GULEROD", "ERIKA JACK KONDOM"),
        ("es", "SIMPLEMENTE", "ARGENTINA PEDOS"),
        ("fi", "PORKKANA", "MEGAN PERSE"),
    ],
)
def test_names_and_coarse_words_are_not_familiar_however_common(language, kept, left_out):
    familiar = familiar_words(ALPHABETS[language])
    assert set(kept.split()) <= familiar
    assert set(left_out.split()) <= common_words(language, FAMILIAR) - familiar


def test_no_blocked_word_is_on_the_board_or_in_the_answer():
    blocked = set().union(*map(words_in, finds_in("en-us")[2]))
    finds = finds_in("en-us", blocked)[2]
    assert finds
    assert not any(words_in(find) & blocked for find in finds)


@pytest.fixture
def queued(db, monkeypatch, time_machine):
    time_machine.move_to(datetime(2027, 3, 10, 12, tzinfo=UTC))
    tasks = []
    for module in (stock, background):
        monkeypatch.setattr(module, "enqueue", lambda name, *arguments: tasks.append(arguments))
    return tasks


def test_a_new_site_mines_each_language_until_its_days_and_its_stock_are_filled(queued, client):
    background.sweep()
    assert queued == [(language,) for language in LANGUAGES]
    queued[:] = [("de",)]
    while queued:
        background.mine(*queued.pop(), 0)
    dated = Exercise.objects.exclude(date=None).order_by("date")
    assert [one.date for one in dated] == [date(2027, 3, 10), date(2027, 3, 11)]
    assert unused_by_language()["de"] >= 4
    tiles = dated[0].answers[0]
    assert "Solved!" in client.post(dated[0].get_absolute_url(), {"tiles": tiles}).text


def test_nothing_is_mined_while_there_is_stock_and_a_solver_raises_it(queued, alice):
    for language in [*LANGUAGES] * 6:
        exercise(language=language)
    background.sweep()
    background.mine("nl", 0)
    assert not queued
    assert Exercise.objects.count() == 60
    solving.deal(alice, "en")
    assert Solver.objects.exists()
    assert queued == [("en",)]


def test_mining_goes_behind_a_bot_that_is_waiting_and_does_not_spin(queued, alice):
    move(new_game(alice, bot_player(Level.BEGINNER)), Pass())
    background.mine("en", 0)
    assert queued == [("en", 1)]
    background.mine("en", 10)
    assert queued == [("en", 1)]
    assert not Exercise.objects.exists()
