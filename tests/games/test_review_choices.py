"""A review's choices differ, another try is weighed as they were, and no answer is given away."""

from dataclasses import replace
from datetime import timedelta

import pytest

from games.display.review import advice_on, reviewed_turns
from games.engine.analysis import analyse_turn, weigh_against
from games.engine.choices import Analysis, Choice
from games.engine.moves import best_plays
from games.engine.position import Position
from games.models import Review
from games.rules.turns import Pass, Play, Swap
from games.services.reviews import request_review, review_turn
from games.tasks import queue_lost_thinking
from tests.games.engine.positions import position, text_of, top_score_states, with_unseen
from tests.games.reviewed import MISSED_BINGO, missed_bingo_game, reviewed
from tests.games.tables import across, down, new_game, play_out
from tests.games.test_review import notation, url
from tests.games.test_review import text_of as page_text
from words.queries.editions import graph_of
from words.shipped import shipped_graph


@pytest.fixture
def game(alice, bob):
    return missed_bingo_game(alice, bob)


@pytest.fixture
def try_at(alice, client_for, django_capture_on_commit_callbacks):
    """The verdict on a play, once the worker has had its turn."""
    client = client_for(alice, htmx=True)

    def verdict(game, turn, play):
        asking = url(game, "try_judge", turn), {"tiles": notation(play)}
        with django_capture_on_commit_callbacks(execute=True):
            client.post(*asking)
        return page_text(client.post(*asking))

    return verdict


def store(game, *analyses):
    review = request_review(game)
    for analysis in analyses:
        review.add(analysis)
    review.total = review.done
    review.save()


@pytest.mark.parametrize("rack", ["HEADWAY", "BANANA?", "SEES??T"])
def test_a_word_is_offered_once_wherever_it_and_its_blanks_lie(rack):
    best = analyse_turn(position(rack), Pass(), shipped_graph("en-us")).best
    words = [text_of(it.action).upper() for it in best if isinstance(it.action, Play)]

    assert len(set(words)) == len(words) >= 3


def test_repeats_in_a_stored_review_are_shown_once(game, alice, client_for):
    head = Choice(across(7, 7, "HEAD"), 8, tuple("WAY"), 60)
    bingos = [lay(7, 7, "HEADWAY") for lay in (across, down)] + [across(7, 1, "HEADWAY")]
    mirrored = replace(head, action=down(7, 7, "HEAD"))
    store(game, Analysis(head, (*(Choice(it, 74, ()) for it in bingos), mirrored)))

    text = page_text(client_for(alice).get(url(game), {"turn": 1}))

    assert (text.count("HEADWAY Best"), text.count("keeps A W Y")) == (1, 1)


def test_no_endgame_play_beats_the_reviews_best():
    words = shipped_graph("en-us")
    positions = map(Position.to_move, top_score_states(words, seed=11))
    at = next(it for it in positions if not it.bag_size)
    best = analyse_turn(at, Pass(), words).best[0].action

    tries = [weigh_against(at, Play(it.placements), best, words) for it in best_plays(at, words)]

    assert min(it.cost for it in tries) == 0


def test_every_try_costs_what_it_would_have_cost_in_the_game(alice, bob, try_at):
    game = play_out(new_game(alice, bob))
    turns, words = reviewed_turns(reviewed(game), game.pair[0]), graph_of(game.edition_id)
    late = (next(it for it in turns if it.position.bag_size <= size) for size in (7, 0))
    for turn in (turns[2], *late):
        for play in best_plays(turn.position, words)[-2:]:
            cost = analyse_turn(turn.position, Play(play.placements), words).taken.cost
            verdict = f"gives up about {cost} point" if cost else "best choice"
            assert verdict in try_at(game, turn.number, play)


def test_only_the_worker_weighs_a_try_and_one_at_a_time_for_a_player(
    game, alice, client_for, django_capture_on_commit_callbacks
):
    reviewed(game)
    client, judge = client_for(alice, htmx=True), url(game, "try_judge", 1)

    with django_capture_on_commit_callbacks() as queued:
        replies = [
            client.post(judge, {"tiles": notation(across(7, 7, word)), "waited": waited})
            for word, waited in (("HE", 0), ("HE", 1), ("WE", 0), ("HE", 30))
        ]

    assert len(queued) == 1
    assert ["hx-post" in it.text for it in replies] == [True, True, True, False]
    assert "too busy" in replies[-1].text


def test_a_try_that_beats_a_stored_review_is_told_so(game, try_at):
    head = Choice(across(7, 7, "HEAD"), 8, tuple("WAY"))
    store(game, Analysis(head, (head,)))

    assert "even better" in try_at(game, 1, across(7, 7, MISSED_BINGO))


@pytest.mark.parametrize(
    ("best", "unseen", "advice"),
    [
        (Choice(across(7, 7, "AT"), 9, ("S",)), "E", "scores 9 points"),
        (Choice(across(7, 7, "AS"), 5, ("T",)), "E" * 20, "tiles that you keep"),
        (Choice(down(7, 7, "AT"), 5, ("S",)), "E" * 20, "the reply"),
        (Choice(down(7, 7, "AT"), 5, ("S",)), "E", "turns that follow"),
        (Choice(across(7, 7, "SAT"), 4, ()), "E", "goes out"),
        (Choice(Swap(("A",)), 0, ("S", "T")), "E" * 20, "a swap"),
        (Choice(Pass(), 0, tuple("SAT")), "E", "to pass"),
    ],
)
def test_the_advice_names_what_makes_the_best_choice_better(best, unseen, advice):
    tried = Choice(across(7, 7, "AT"), 5, ("S",), 3)

    assert advice in advice_on(tried, best, with_unseen(position("SAT"), unseen))


def test_the_answer_is_never_beside_the_invitation_to_find_it(game, alice, client_for):
    client = client_for(alice)
    reviewed(game)

    def seen(**query):
        text = page_text(client.get(url(game), query))
        return "Try to find it" in text, MISSED_BINGO in text

    assert seen() == seen(play=1) == seen(turn=2) == (True, False)
    assert seen(turn=1) == (False, True)


def test_a_review_that_no_worker_takes_says_so_until_it_goes_on(game, alice, client_for, travel):
    request_review(game)
    for _ in range(3):
        travel(timedelta(minutes=1))
        queue_lost_thinking()
    client = client_for(alice)

    for page in (client.get(url(game)), client.get(url(game, "review_progress"))):
        assert "stuck at turn 1" in page.text
        assert "<progress" not in page.text
    review_turn(game.pk, 0)
    assert "<progress" in client.get(url(game)).text


def test_a_try_at_a_turn_that_is_not_reviewed_yet_waits_on_the_review(game, alice, client_for):
    assert client_for(alice).get(url(game, "try_again", 3)).url == f"{url(game)}?turn=3"
    assert Review.objects.exists()
