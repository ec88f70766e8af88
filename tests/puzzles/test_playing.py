"""The screen's URL: what it shows, what it accepts and what it never tells."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client

from core.refusals import Refused, Stale
from puzzles.models import AnswerSighting, Attempt, AttemptStep, Puzzle, Record
from puzzles.queries import history
from puzzles.queries.visitors import Visitor
from puzzles.rules.attempt import Do, Result, Step
from puzzles.rules.languages import ENGLISH
from puzzles.services import attempts
from tests.editions import change_words
from tests.puzzles.notation import ANSWER, GRID, LOSS, TOKEN_WIN, WIN
from tests.puzzles.playing import MONDAY, at, day, play, post, publish, url_of
from tests.racing import race

FANCY = {"number": 0, "grid": GRID, "do": "word", "text": "FANCY"}


@pytest.fixture(autouse=True)
def puzzle(travel):
    travel(at(0))
    return publish(MONDAY, day(1), day(-1))


@pytest.fixture
def client(client_for, alice):
    return client_for(alice, htmx=True)


def shown_date(client):
    return client.get("/wordif/").context["screen"].date


def test_a_win_shows_the_score_and_the_crown(client):
    page = post(client, WIN)[-1].text
    assert "1,640" in page
    assert 'alt="Crown"' in page


@pytest.mark.parametrize(
    ("zone", "moment", "expected"),
    [
        ("America/Chicago", datetime(2026, 11, 3, 5, 0, tzinfo=UTC), MONDAY),  # 23:00
        # The clocks went back on Sunday.
        ("America/New_York", datetime(2026, 11, 2, 5, 30, tzinfo=UTC), MONDAY),  # 00:30
        ("America/New_York", datetime(2026, 11, 2, 4, 30, tzinfo=UTC), day(-1)),  # 23:30
        ("Pacific/Kiritimati", at(0, 10), day(1)),
    ],
)
def test_everyone_gets_the_puzzle_of_their_own_date(
    make_player, client_for, travel, zone, moment, expected
):
    travel(moment)
    assert shown_date(client_for(make_player("cara", time_zone=zone))) == expected
    guest = Client()
    guest.cookies["tz"] = zone
    assert shown_date(guest) == expected


def test_tomorrows_puzzle_cannot_be_seen_or_played(client_for, alice):
    client = client_for(alice)
    for reply in (client.get(url_of(day(1))), client.post(url_of(day(1)), FANCY)):
        assert reply.status_code == 404
        assert GRID not in reply.text
    assert not Attempt.objects.exists()


def test_an_unpublished_puzzle_cannot_be_played(client_for, alice):
    Puzzle.objects.update(published_at=None)
    assert "not ready yet" in client_for(alice).post(url_of(MONDAY), FANCY).text
    assert not Attempt.objects.exists()


def test_an_attempt_begun_before_midnight_counts_for_its_day(client, travel):
    travel(at(0, 23, 59))
    post(client, "FANCY +N")
    travel(at(1, 0, 1))
    assert url_of(MONDAY) in client.get("/wordif/").text
    post(client, WIN.removeprefix("FANCY +N"))
    assert list(Attempt.objects.ended().values_list("date", "score")) == [(MONDAY, 1640)]
    fresh = client.get("/wordif/").context["screen"]
    assert (fresh.date, fresh.number) == (day(1), 0)


def test_an_attempt_is_lost_at_the_end_of_the_next_day(client, travel):
    post(client, "FANCY")
    travel(at(2, 0, 0))
    reply = client.post(url_of(MONDAY), FANCY | {"number": 1, "do": "collect", "text": "N"})
    assert (reply.status_code, reply.context["screen"].phase) == (409, "lost")
    assert "time to finish has run out" in reply.text
    assert post(client, "play_on +N")[-1].context["screen"].boxes[0].letter == "N"
    assert history.differences(Attempt.objects.get()) == []


def test_the_sweep_records_only_overdue_attempts_as_lost(alice, travel):
    play(alice, "FANCY")
    travel(at(1))
    play(alice, "FANCY")
    travel(at(2))
    attempts.sweep_overdue(at(2))
    results = Attempt.objects.order_by("date").values_list("result", flat=True)
    assert list(results) == ["lost", "playing"]


def test_archive_play_is_scored_and_never_expires(alice, travel):
    play(alice, "FANCY", on=day(-1))
    travel(at(30))
    attempt = play(alice, WIN.removeprefix("FANCY"), on=day(-1))
    assert (attempt.score, attempt.counts, Record.objects.exists()) == (1640, False, False)


def test_the_puzzles_date_picks_the_bonus_rule(client):
    publish(old := date(2026, 10, 24))
    assert "Using the token resets" in client.get(url_of(old)).text
    assert "Your first miss resets" in client.get(url_of(MONDAY)).text
    assert post(client, TOKEN_WIN, on=old)[-1].context["screen"].score == 1330


def test_nothing_sent_depends_on_the_answer_until_it_is_known(client, time_machine):
    """The same steps on two answers with the same letters give the same pages, byte for byte."""
    time_machine.move_to(at(0), tick=False)

    def pages(answer):
        Attempt.objects.all().delete()
        Puzzle.objects.update(answer=answer)
        replies = [*post(client, f"{LOSS} play_on THOSE"), client.get("/wordif/")]
        lines = [line for reply in replies for line in reply.text.splitlines()]
        return [line for line in lines if "csrfmiddlewaretoken" not in line]

    assert pages("THORN") == (north := pages(ANSWER))
    assert ANSWER not in "".join(north).upper()
    assert ANSWER in post(client, "reveal")[-1].text


def test_another_device_finds_the_half_played_puzzle(client, client_for, alice):
    post(client, "THORN +N")
    screen = client_for(alice).get("/wordif/").context["screen"]
    assert [box.letter for box in screen.boxes] == ["N", "", "", "", ""]
    assert {tile.letter for tile in screen.tiles if tile.look == "outlined"} == set("HORT")


def test_a_step_sent_twice_is_taken_once(client):
    first, second = (client.post(url_of(MONDAY), FANCY) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 409)
    assert second.context["screen"].phase == "gold"
    assert AttemptStep.objects.count() == 1


def test_a_screen_drawn_before_the_puzzle_was_replaced_is_stale(client):
    Puzzle.objects.update(grid=GRID[::-1])
    assert client.post(url_of(MONDAY), FANCY).status_code == 409
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"text": "ZYG"}, "ZYG is not in the dictionary"),
        ({"text": "QUIZ"}, "no active tile for “Q”"),
        ({"text": "<b>"}, "no active tile for “&lt;”"),
        ({"text": "ǆ💥"}, "no active tile"),
        ({"text": ""}, "make a word first"),
        ({"text": "A" * 5000}, "at most five letters"),
        ({"do": "collect", "text": "N"}, "Only a gold letter"),
        ({"do": "guess", "text": "N"}, "after your first miss"),
        ({"do": "reveal"}, "You can still win"),
        ({"do": "expire"}, "could not be read"),
        ({"number": "x"}, "could not be read"),
        ({"number": "9" * 30}, "This page was behind"),
    ],
)
def test_a_bad_step_says_why_and_begins_nothing(client, change, message):
    reply = client.post(url_of(MONDAY), FANCY | change)
    assert reply.status_code in (409, 422)
    assert message in reply.text
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("path", ["2026-13-45/", "0000-01-01/", "0001-01-01/", "9999-12-31/"])
def test_a_date_with_no_puzzle_is_not_found(client_for, alice, path):
    assert client_for(alice).get(f"/wordif/{path}").status_code == 404


def test_an_expired_login_leads_to_signing_in_and_not_to_guest_play():
    reply = Client().post(url_of(MONDAY), FANCY, headers={"HX-Request": "true"})
    assert reply["HX-Redirect"].startswith("/accounts/login/")
    assert not Attempt.objects.exists()


def test_a_puzzle_keeps_its_edition_of_the_dictionary(alice):
    change_words("en-intl", add=["ZYG"], remove=["FANCY"])
    with pytest.raises(Refused):
        play(alice, "ZYG")
    assert play(alice, "FANCY").words == "FANCY"


def test_a_withdrawn_puzzle_can_be_finished_but_not_begun(alice, bob):
    play(alice, "FANCY")
    Puzzle.objects.update(withdrawn_at=at(0))
    assert play(alice, WIN.removeprefix("FANCY")).result == Result.WON
    with pytest.raises(attempts.NotOpen):
        play(bob, "FANCY")


def test_an_editor_who_saw_the_answer_is_unranked(alice, puzzle):
    AnswerSighting.objects.create(puzzle=puzzle, player=alice)
    assert play(alice, WIN).unranked


def test_hints_stop_after_the_first_puzzle(client, travel):
    assert client.get("/wordif/").context["screen"].tone == "hint"
    post(client, LOSS)
    travel(timedelta(days=1))
    assert client.get("/wordif/").context["screen"].tone == "plain"


@pytest.mark.parametrize(("back", "link"), [(url_of(day(-1)),) * 2, ("//example.org", "/wordif/")])
def test_the_rules_lead_back_to_a_page_of_ours(client, back, link):
    assert client.get("/wordif/rules/", {"back": back}).context["back"] == link


@pytest.mark.parametrize("seed", range(12))
def test_the_stored_state_equals_the_replayed_one(alice, seed):
    grid, answer = [(GRID, ANSWER), ("EWLRAHULCKTCIYED", "CLUCK")][seed % 2]
    Puzzle.objects.update(grid=grid, answer=answer)
    words = [
        "A",
        "LAY",
        "HALE",
        "FAKE",
        "AT",
        "ACE",
        "LIE",
        "LUTE",
        "YAK",
        "CLUCK",
        "GO",
        "ARE",
        "HE",
        "AN",
        "THORN",
        "COZY",
        "DUE",
        "ICY",
        "LAZY",
    ]
    choose, number, known = random.Random(seed).choice, 0, False
    for _ in range(120):
        do = choose([Do.WORD] * 6 + [Do.COLLECT] * 10 + [Do.GUESS, Do.PLAY_ON])
        text = {Do.WORD: choose(words), Do.PLAY_ON: ""}.get(do, choose(answer + "A"))
        try:
            attempts.play(ENGLISH, Visitor(alice), MONDAY, Step(do, text), number=number, grid=grid)
        except Refused:
            continue
        number += 1
        stored = Attempt.objects.get()
        assert stored.state == history.replay_attempt(stored)
        assert history.differences(stored) == []
        if known := stored.answer_known:
            break
    assert known or number > 2


def test_a_tampered_attempt_is_named(alice):
    play(alice, WIN)
    Attempt.objects.update(score=2000)
    assert history.differences(Attempt.objects.get()) == ["score"]
    AttemptStep.objects.filter(number=1).update(text="F")
    assert history.differences(Attempt.objects.get()) == ["steps"]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("as_guest", [False, True])
def test_two_first_words_at_once_use_one_turn(alice, as_guest):
    visitor = Visitor(None, "token") if as_guest else Visitor(alice)

    def send(word):
        return lambda: attempts.play(
            ENGLISH, visitor, MONDAY, Step(Do.WORD, word), number=0, grid=GRID
        )

    outcomes = race(send("FANCY"), send("LAZY"))
    assert {type(outcome) for outcome in outcomes} == {Attempt, Stale}
    assert AttemptStep.objects.count() == 1
