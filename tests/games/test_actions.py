"""The game page's actions, and what they make of bad input."""

import unicodedata
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from games.rules.turns import Pass
from tests.games.tables import move, new_game, stored
from tests.games.test_game_page import words_of

CAT = "H8=C I8=A J8=T"
ACTIONS = ["play", "swap", "pass", "resign", "give_a_day", "draft"]


@pytest.fixture
def send(client_for):
    def post(player, name, game, **data):
        url = reverse(f"games:{name}", args=[game.pk])
        return client_for(player, htmx=True).post(url, {"step": 0} | data)

    return post


def test_a_play_is_answered_with_the_new_board_and_rack(send, game, alice):
    reply = send(alice, "play", game, tiles=CAT)
    assert (reply.status_code, reply["Game-Step"]) == (200, "1")
    assert "You played CAT for 6 points." in words_of(reply)
    assert reply.text.count("data-letter") == 7
    assert "<html" not in reply.text


@pytest.mark.parametrize(
    ("name", "data", "status", "message"),
    [
        ("play", {"tiles": ""}, 422, "at least one tile"),
        ("play", {"tiles": "H8=Q I8=I"}, 422, "not on your rack"),
        ("play", {"tiles": "H8=c I8=A J8=T"}, 422, "not on your rack"),
        ("play", {"tiles": "H8=A I8=A"}, 422, "not on your rack"),
        ("play", {"tiles": "H8=A I8=<b"}, 422, "&lt;B” is not a letter"),
        ("play", {"tiles": "H8=A I8=🦆"}, 422, "is not a letter"),
        ("play", {"tiles": "O8=A P8=T"}, 422, "not on the board"),
        ("play", {"tiles": "H0=A H-1=T"}, 422, "not on the board"),
        ("play", {"tiles": "H8=A H8=T"}, 422, "only one tile"),
        ("play", {"tiles": "H8=A J8=T"}, 422, "no empty square"),
        ("play", {"tiles": "H٨=A I8=T"}, 400, "could not be read"),
        ("play", {"tiles": "H8"}, 400, "could not be read"),
        ("play", {"tiles": "H8=A " * 8}, 400, "at most seven tiles"),
        ("play", {"tiles": "x" * 5000}, 400, "at most seven tiles"),
        ("play", {"tiles": CAT, "step": ""}, 400, "A whole number was expected"),
        ("play", {"tiles": CAT, "step": "9" * 5000}, 400, "A whole number was expected"),
        ("play", {"tiles": CAT, "step": "9" * 18}, 409, "already moved on"),
        ("swap", {}, 422, "at least one tile"),
        ("swap", {"tiles": ["C", "C"]}, 422, "not on your rack"),
        ("pass", {"step": "-1"}, 400, "A whole number was expected"),
        ("give_a_day", {"days_given": 0}, 422, "only while your opponent’s clock runs"),
        ("give_a_day", {"days_given": "²"}, 400, "A whole number was expected"),
    ],
)
def test_bad_input_is_told_why_and_changes_nothing(send, game, alice, name, data, status, message):
    reply = send(alice, name, game, **data)
    assert reply.status_code == status
    assert message in reply.text
    assert (stored(game).state(), stored(game).deadline) == (game.state(), game.deadline)


def test_a_refusal_names_the_word_offers_to_suggest_it_and_leaves_the_board(send, game, alice):
    reply = send(alice, "play", game, tiles="H8=G I8=D J8=C")
    assert "GDC is not in the English (US) dictionary. Suggest GDC" in words_of(reply)
    assert f"?dictionary=en-us&amp;word=GDC&amp;next=/wordfeud/{game.pk}/" in reply.text
    assert 'id="board"' not in reply.text


def test_an_action_out_of_turn_is_refused(send, game, bob):
    assert "It is not your turn." in send(bob, "pass", game).text
    assert stored(game).step == 0


def test_a_repeat_uses_one_turn_and_gets_the_current_board(send, game, alice):
    send(alice, "pass", game)
    move(game, Pass())
    repeat = send(alice, "pass", game)
    assert repeat.status_code == 409
    assert "bob passed." in words_of(repeat)
    assert stored(game).step == 2


def test_a_swap_with_six_in_the_bag_is_refused_with_the_reason(send, alice, bob):
    game = new_game(alice, bob, racks=("CATSDOG", "ERNILU?"), bag_size=6)
    assert "at least seven tiles" in words_of(send(alice, "swap", game, tiles="C"))
    assert stored(game).step == 0


def test_resigning_works_out_of_turn_and_from_a_stale_page(send, game, alice):
    move(game, Pass())
    assert "bob won alice resigned." in words_of(send(alice, "resign", game))
    assert "This game has ended." in send(alice, "resign", game, step=2).text


def test_a_move_that_comes_too_late_gets_the_result(send, game, alice, travel):
    travel(timedelta(hours=73))
    text = words_of(send(alice, "play", game, tiles=CAT))
    assert "the time for the turn ran out" in text
    assert "bob won" in text


def test_a_day_is_given_once_however_often_the_request_is_sent(send, game, bob):
    statuses = [send(bob, "give_a_day", game, days_given=0).status_code for _ in range(2)]
    assert statuses == [200, 409]
    assert stored(game).deadline == game.deadline + timedelta(days=1)


@pytest.mark.parametrize("name", ACTIONS)
def test_an_outsider_finds_no_game(send, game, outsider, name):
    assert send(outsider, name, game, days_given=0).status_code == 404
    assert stored(game).step == 0


def test_an_expired_login_leads_to_the_login_page_and_back(game):
    page = f"http://testserver{game.get_absolute_url()}"
    client = Client(headers={"HX-Request": "true", "HX-Current-URL": page})
    reply = client.post(reverse("games:pass", args=[game.pk]), {"step": 0})
    assert reply["HX-Redirect"] == f"/accounts/login/?next={game.get_absolute_url()}"
    assert stored(game).step == 0


def test_without_htmx_an_action_leads_back_to_the_page(client_for, game, alice):
    reply = client_for(alice).post(reverse("games:pass", args=[game.pk]), {"step": 0})
    assert reply.url == game.get_absolute_url()
    assert stored(game).step == 1


def test_tries_are_limited(client_for, game, alice, time_machine):
    time_machine.move_to(game.started_at, tick=False)
    client, url = client_for(alice, htmx=True), reverse("games:pass", args=[game.pk + 1])
    statuses = [client.post(url, {"step": 0}).status_code for _ in range(121)]
    assert statuses[-2:] == [404, 429]


def test_letters_are_read_in_either_unicode_form(send, alice, bob):
    game = new_game(alice, bob, "sv", racks=("ÅR?STEN", "AAAEEEI"))
    reply = send(alice, "play", game, tiles=unicodedata.normalize("NFD", "H8=Å I8=R"))
    assert "You played ÅR" in words_of(reply)


def test_a_draft_is_scored_but_not_judged(send, game, alice):
    real, junk = (send(alice, "draft", game, tiles=t) for t in (CAT, "H8=T I8=C J8=A"))
    assert words_of(real) == "CAT 6 6 points in all."
    assert real.text == junk.text.replace("TCA", "CAT")
    assert stored(game).step == 0


def test_a_draft_is_judged_in_a_game_that_checks_words(send, alice, bob):
    game = new_game(alice, bob, racks=("CATSDOG", "ERNILU?"), check_words=True)
    assert words_of(send(alice, "draft", game, tiles=CAT)).startswith("✓ CAT")
    assert words_of(send(alice, "draft", game, tiles="H8=T I8=C J8=A")).startswith("✗ TCA")


def test_a_draft_is_scored_out_of_turn_with_its_bonus(send, game, bob):
    reply = send(bob, "draft", game, tiles="H8=U I8=N J8=L K8=I L8=k M8=E N8=R")
    assert words_of(reply) == "UNLIKER 14 All seven 40 54 points in all."
    assert "must cover the star" in send(bob, "draft", game, tiles="A1=U B1=N").text
