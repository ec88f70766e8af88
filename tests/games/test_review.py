import re
from datetime import timedelta
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from games.display.score_chart import score_chart
from games.engine.choices import ENGINE_VERSION
from games.models import Review
from games.rules.turns import Pass, Resign, Swap
from games.services.reviews import request_review, review_turn
from games.tasks import queue_lost_thinking
from tests.games.reviewed import missed_bingo_game, reviewed
from tests.games.tables import move, new_game, play_out


@pytest.fixture
def game(alice, bob):
    return missed_bingo_game(alice, bob)


def text_of(response):
    return re.sub(r"\s+", " ", unescape(strip_tags(response.content.decode())))


def url(game, name="review", *arguments):
    return reverse(f"games:{name}", args=[game.pk, *arguments])


def notation(action):
    return " ".join(f"{square.name}={tile}" for square, tile in action.placements)


def test_a_review_is_made_in_the_background_and_shows_its_progress(game, alice, client_for):
    client, polling = client_for(alice), client_for(alice, htmx=True)

    assert "Turns reviewed: 0 of 4" in text_of(client.get(url(game)))
    review_turn(game.pk, 0)
    assert 'value="1" max="4"' in polling.get(url(game, "review_progress")).text
    reviewed(game)
    assert polling.get(url(game, "review_progress"))["HX-Refresh"] == "true"


def test_each_turn_queues_the_next(game, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        request_review(game)

    review = Review.objects.get()
    assert (review.is_complete, review.engine) == (True, ENGINE_VERSION)


def test_a_task_that_runs_twice_or_early_adds_nothing(game):
    request_review(game)
    for turn in (0, 0, 2):
        review_turn(game.pk, turn)

    assert len(Review.objects.get().turns) == 1


def test_the_sweep_finishes_a_review_whose_task_was_lost(
    game, travel, django_capture_on_commit_callbacks
):
    request_review(game)
    travel(timedelta(minutes=1))

    with django_capture_on_commit_callbacks(execute=True):
        queue_lost_thinking()

    review = Review.objects.get()
    assert (review.is_complete, review.overdue_at) == (True, None)


def test_the_review_names_the_missed_bingo_and_the_turn_that_mattered(game, alice, bob, client_for):
    reviewed(game)

    text = text_of(client_for(alice).get(url(game)))

    assert re.search(r"mattered most Turn 1: \w+\. Another choice was about \d\d points", text)
    assert re.search(r"Missed bingos Turn 1: \d\d points", text)
    assert "Missed bingos Turn 1" not in text_of(client_for(bob).get(url(game)))


def test_any_choice_of_any_turn_is_drawn_on_the_board(game, alice, client_for):
    reviewed(game)

    def marked(**query):
        return client_for(alice).get(url(game), query).text.count('class="marked"')

    assert marked(turn=1) == len(game.moves.first().placements) < 7
    assert marked(turn=1, play=1) == 7
    assert marked(turn="9" * 5000, play="-1") == marked(turn=1)


@pytest.mark.parametrize("code", ["en-intl", "es"])
def test_a_whole_game_is_reviewed_with_swaps_passes_and_the_endgame(alice, bob, client_for, code):
    game = new_game(alice, bob, code)
    game = play_out(move(move(game, Swap(game.state().racks[0][:2])), Pass()))

    review = reviewed(game)

    assert [it.taken.points for it in review.analyses] == [it.points for it in game.moves.all()]
    assert all(it.best[0].cost == 0 <= it.taken.cost for it in review.analyses)
    assert client_for(bob).get(url(game), {"turn": game.step}).status_code == 200


def test_a_longer_game_takes_no_more_queries(game, alice, bob, client_for):
    longer = move(play_out(new_game(alice, bob), turns=10), Resign())
    client, counts = client_for(alice), []
    for each in (game, longer):
        reviewed(each)
        client.get(url(each))  # A first visit also notes things about the player.
        with CaptureQueriesContext(connection) as queries:
            client.get(url(each))
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_game_resigned_at_once_has_nothing_to_review(alice, bob, client_for):
    game = move(new_game(alice, bob), Resign())

    assert "nothing to review" in text_of(client_for(alice).get(url(game)))


@pytest.mark.parametrize(
    ("method", "page"),
    [
        ("get", ["review"]),
        ("get", ["review_progress"]),
        ("get", ["try_again", 1]),
        ("post", ["try_draft", 1]),
        ("post", ["try_judge", 1]),
    ],
)
def test_only_players_review_and_only_after_the_end(
    game, alice, bob, outsider, client_for, method, page
):
    reviewed(game)
    running = play_out(new_game(alice, bob), turns=2)

    assert getattr(client_for(outsider), method)(url(game, *page)).status_code == 404
    refusal = getattr(client_for(alice), method)(url(running, *page))
    assert "once it has ended" in text_of(refusal)
    assert not Review.objects.filter(game=running).exists()


def test_another_try_is_compared_with_the_best_and_changes_nothing(game, alice, client_for):
    analysis = reviewed(game).analyses[0]
    client = client_for(alice, htmx=True)

    def verdict(tiles):
        return text_of(client.post(url(game, "try_judge", 1), {"tiles": tiles}))

    assert "You found the best choice" in verdict(notation(analysis.best[0].action))
    again = verdict(notation(analysis.taken.action))
    assert f"gives up about {analysis.taken.cost} points" in again
    assert f"The best choice scores {analysis.best[0].points} points" in again
    assert "not on your rack" in verdict("H8=Z I8=Z")
    assert game.moves.count() == 5
    assert client.get(url(game, "try_again", 5)).status_code == 404


def test_the_chart_spans_both_scores_and_every_turn():
    chart = score_chart([(50, 0), (50, 200)], marked_turn=1)

    assert chart.lines == ("32.0,148.0 192.0,113.0 352.0,113.0", "32.0,148.0 192.0,148.0 352.0,8.0")
    assert [score for _, score in chart.rules] == [0, 50, 100, 150, 200]
    assert chart.marked == "192.0"
