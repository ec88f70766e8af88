"""How examples/bot.py meets refusals. tests/processes/ has it play over real HTTP."""

import io
import runpy
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests

from core.limits import TooFast
from games.models import Game, Invitation, Move
from games.rules.turns import Pass
from games.services import invitations, turns
from tests.api.clients import Program
from tests.editions import change_words
from tests.games.tables import move, new_game, stored
from words.shipped import shipped_lists

pytestmark = pytest.mark.one_database

EXAMPLE = Path(__file__).parents[2] / "examples" / "bot.py"


@pytest.fixture
def example(alice, monkeypatch):
    """Its functions, playing for Alice through the test client. `statuses` are the replies'."""
    program, statuses = Program(alice), []

    def request(method, url, json=None, **options):
        send = program.get if method == "GET" else program.post
        answer = send(urlsplit(url).path.removeprefix("/api/v1"), **json or {})
        statuses.append(answer.status_code)
        reply = requests.Response()
        reply.status_code, reply.raw = answer.status_code, io.BytesIO(answer.content)
        reply.headers.update(answer.headers)
        return reply

    monkeypatch.setattr(requests, "request", request)
    monkeypatch.setattr("sys.argv", ["bot.py"])
    return runpy.run_path(str(EXAMPLE)) | {"statuses": statuses, "program": program}


def its_turn(example, game):
    example["handle"]({"type": "turn", "game": game.pk, "step": game.step})
    return game.moves.last()


def test_it_is_under_a_hundred_lines():
    assert len(EXAMPLE.read_text().splitlines()) < 100


def test_it_plays_in_every_shipped_dictionary(example, alice, bob):
    for code in shipped_lists():
        game = new_game(alice, bob, code, racks=["AEST?RO", ""], random_board=True)
        assert its_turn(example, game).kind == Move.Kind.PLAY, code
    assert set(example["statuses"]) == {200}


def test_it_tries_again_without_a_word_that_the_edition_lacks(example, alice, bob):
    racks = ["QUIZVVV", ""]
    assert its_turn(example, new_game(alice, bob, racks=racks)).word == "QUIZ"
    change_words("en-us", remove=["QUIZ"])
    for _ in range(2):
        played = its_turn(example, new_game(alice, bob, racks=racks))
        assert (played.kind, played.word != "QUIZ") == (Move.Kind.PLAY, True)
    assert example["statuses"].count(422) == 1


@pytest.mark.parametrize(("bag", "kind"), [(7, Move.Kind.SWAP), (6, Move.Kind.PASS)])
def test_with_no_play_it_swaps_or_passes(example, alice, bob, bag, kind):
    assert its_turn(example, new_game(alice, bob, racks=["VV", ""], bag_size=bag)).kind == kind


def test_it_lets_a_turn_go_that_has_been_overtaken(example, alice, bob):
    game = new_game(alice, bob)
    seen = example["program"].read(f"/games/{game.pk}")
    move(game, Pass())
    example["take_turn"](seen)
    assert (example["statuses"], stored(game).step) == ([409], 1)


def test_it_waits_as_long_as_a_rate_limit_says(example, alice, bob, monkeypatch):
    submit, slept = turns.submit, []

    def limited(*arguments):
        if not slept:
            raise TooFast("Too fast.", "too_fast")
        return submit(*arguments)

    monkeypatch.setattr(turns, "submit", limited)
    monkeypatch.setattr(time, "sleep", slept.append)
    assert its_turn(example, new_game(alice, bob)).kind == Move.Kind.PLAY
    assert slept == [TooFast.seconds]


def test_it_declines_what_it_has_no_room_for(example, alice, bob, outsider, terms, monkeypatch):
    sent = [invitations.invite(sender, alice, terms) for sender in (bob, outsider)]
    monkeypatch.setattr(Game, "MAX_RUNNING", 1)
    for one in sent:
        example["handle"]({"type": "invitation", "invitation": {"id": one.pk}})
    answers = Invitation.objects.order_by("pk").values_list("answer", flat=True)
    assert list(answers) == ["accepted", "declined"]


def test_it_will_not_play_for_a_person(example):
    with pytest.raises(SystemExit, match="is not a bot"):
        example["main"]()
