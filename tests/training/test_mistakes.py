import re
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import pytest

from games.engine.analysis import analyse_turn
from games.engine.choices import Analysis, Choice
from games.engine.moves import best_plays
from games.engine.position import Position
from games.models import Review
from games.rules.turns import Pass, Resign, Swap
from tests.games.reviewed import missed_bingo_game, reviewed
from tests.games.tables import across, move, new_game, play_out
from tests.training.posing import RIGHT, WRONG, mistake
from training.models import Mistake
from training.models.posed import written
from training.rules.returns import worst_misses
from training.services import mistakes
from words.queries.editions import graph_of

TODAY = date(2027, 3, 10)


@pytest.fixture(autouse=True)
def _late_evening(travel):
    travel(datetime(2027, 3, 10, 23, tzinfo=UTC))


def collected(game):
    review = reviewed(game)
    for seat in game.pair:
        mistakes.collect(seat, review)


def test_the_worst_miss_is_back_on_the_players_next_day(
    make_player, bob, client_for, travel, django_capture_on_commit_callbacks
):
    kiwi = make_player("kiwi", time_zone="Pacific/Auckland")  # where it is noon on the 11th
    client = client_for(kiwi)
    game = missed_bingo_game(kiwi, bob)
    with django_capture_on_commit_callbacks(execute=True):
        reviewed(game)
    mistakes.collect(game.pair[0], Review.objects.get())  # A second time changes nothing.
    worst = Mistake.objects.get(player=kiwi, step=0)
    assert (worst.due_on, worst.scored) == (date(2027, 3, 12), 8)

    travel(timedelta(hours=11, minutes=55))
    assert "is back" not in client.get("/").text
    assert client.get(worst.get_absolute_url()).status_code == 404
    travel(timedelta(minutes=10))
    assert "A miss from your games is back." in client.get("/").text
    page = client.get("/training/mistakes/next/", follow=True)
    assert "You scored 8. Find" in page.text

    # The same word down the board is as good as the review's own choice.
    best = Review.objects.get().analyses[0].best[0].action.placements
    turned = " ".join(f"{chr(65 + row)}{column + 1}={tile}" for (row, column), tile in best)
    assert "Solved!" in client.post(worst.get_absolute_url(), {"tiles": turned}).text
    assert "is back" not in client.get("/").text


def test_a_miss_in_the_endgame_shows_the_other_rack_and_takes_only_as_good_a_play(
    alice, bob, client_for, travel
):
    game = new_game(alice, bob)
    while game.state().bag:
        game = play_out(game, turns=1)
    seat, step = game.pair[game.to_move], game.step
    position, words = Position.to_move(game.state()), graph_of(game.edition_id)
    game = move(move(game, Pass()), Resign())
    # Only the pass is analysed, since a whole game takes many seconds.
    passed = analyse_turn(position, Pass(), words)
    faultless = Analysis(passed.best[0], passed.best)
    mistakes.collect(seat, SimpleNamespace(game=game, analyses=[*[faultless] * step, passed]))
    mistakes.weigh(Mistake.objects.get().pk)

    travel(timedelta(days=1))
    one, client = Mistake.objects.get(step=step), client_for(seat.player)
    shown = re.search(
        r"The bag is empty, and \w+ holds (.+?)\.", client.get(one.get_absolute_url()).text
    )
    assert sorted(shown[1].split()) == sorted(position.unseen)
    poorest = best_plays(position, words, limit=100_000)[-1]
    tried = client.post(one.get_absolute_url(), {"tiles": written(poorest.placements)})
    assert "There is a better play" in tried.text
    best = written(passed.best[0].action.placements)
    assert "comes back in 2 days" in client.post(one.get_absolute_url(), {"tiles": best}).text


def test_an_old_game_brings_no_mistakes(alice, bob, travel):
    game = missed_bingo_game(alice, bob)
    travel(timedelta(days=15))
    collected(game)
    assert not Mistake.objects.exists()


def test_the_three_costliest_turns_with_a_play_to_find_are_chosen():
    def turn(cost, best=None):
        return Analysis(
            Choice(across(7, 7, "AT"), 2, (), cost), (Choice(best or across(7, 7, "CAT"), 6, ()),)
        )

    turns = [turn(12), turn(90, Swap(("Q",))), turn(30), turn(10), turn(11)]
    assert [miss.step for miss in worst_misses(dict(enumerate(turns)))] == [2, 0, 4]
    assert not worst_misses({0: turn(9)})


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_found_at_once(
    alice, bob, client_for, travel
):
    one, waits = mistake(alice, new_game(alice, bob), TODAY), []
    for _round in range(6):
        client, was_due = client_for(alice), one.due_on
        assert "G8 across" not in client.get(one.get_absolute_url()).text
        client.post(one.get_absolute_url(), {"tiles": WRONG})
        assert "comes back in" in client.post(one.get_absolute_url(), {"tiles": RIGHT}).text
        one.refresh_from_db()
        waits.append((one.due_on - was_due).days)
        travel(one.due_on - was_due)
    assert waits == [2, 4, 8, 16, 32, 32]
    assert "not come back" in client_for(alice).post(one.get_absolute_url(), {"tiles": RIGHT}).text
    assert not Mistake.objects.due(date.max).exists()


def test_the_list_puts_the_newest_first_in_the_same_few_queries(
    alice, bob, client_for, django_assert_max_num_queries
):
    client, game = client_for(alice), new_game(alice, bob)
    rows = [mistake(alice, game, TODAY + timedelta(step - 9), step) for step in range(14)]
    client.get("/privacy/")
    with django_assert_max_num_queries(14):
        text = client.get("/training/mistakes/").text
    assert text.index("Turn 10 against bob") < text.index("Turn 1 against") < text.index("To come")
    assert client.get("/training/mistakes/next/")["Location"] == rows[9].get_absolute_url()
    assert client_for(bob).get(rows[9].get_absolute_url()).status_code == 404
