from datetime import timedelta

import pytest

from games.engine.moves import best_plays
from games.engine.position import Position
from games.models import Game, Watchers
from games.rules.board import parse_board
from games.rules.layouts import Layout
from games.rules.tiles import TILE_SETS
from games.rules.turns import Resign
from players.services import faces
from tests.api.clients import Program, error_of, tiles_of
from tests.games.tables import across, move, new_game, stored
from tests.puzzles.playing import befriend
from words.queries.editions import graph_of

HEAD = tiles_of(across(7, 7, "HEAd"))


@pytest.fixture
def game(alice, bob):
    return new_game(alice, bob, racks=("HEA?WAY", "QUIETLY"))


def test_a_whole_game_can_be_played_from_the_replies_alone(alice, bob):
    programs = [Program(alice), Program(bob)]
    invitation = programs[0].do("/invitations", opponent="BOB", dictionary="en-us", board="random")
    assert [one["id"] for one in programs[1].read("/invitations")["items"]] == [invitation["id"]]
    state = programs[1].do(f"/invitations/{invitation['id']}/accept")
    path = f"/games/{state['id']}"
    while not state["over"]:
        mover = programs[state["to_move"]]
        state = mover.read(path)
        assert state["my_turn"]
        position = Position(
            TILE_SETS[state["terms"]["language"]],
            Layout.from_rows(state["layout"]),
            parse_board(state["board"]),
            tuple(state["rack"]),
        )
        assert sum(state["unseen"].values()) == len(position.unseen)
        if plays := best_plays(position, graph_of(state["edition"]), 1):
            state = mover.do(f"{path}/play", step=state["step"], tiles=tiles_of(plays[0]))
            assert state["moves"][-1]["points"] == plays[0].points
        else:
            state = mover.do(f"{path}/pass", step=state["step"])
    seats = Game.objects.get().pair
    assert [side["score"] for side in state["sides"]] == [seat.score for seat in seats]
    assert [side["result"] for side in state["sides"]] == [seat.result for seat in seats]


def test_a_repeated_move_changes_nothing_and_gets_the_game_as_it_stands(alice, game):
    program = Program(alice)
    played = program.do(f"/games/{game.pk}/play", step=0, tiles=HEAD)
    assert played["board"][7][7:11] == ["H", "E", "A", "d"]
    assert played["moves"][0]["tiles"] == HEAD
    again = program.post(f"/games/{game.pk}/play", step=0, tiles=HEAD)
    assert error_of(again) == (409, "stale")
    assert again.json()["game"] | {"clock": None} == played | {"clock": None}
    assert stored(game).step == 1


def test_a_move_in_a_game_that_has_since_ended_gets_its_end(bob, game):
    move(game, Resign())
    reply = Program(bob).post(f"/games/{game.pk}/pass", step=0)
    assert error_of(reply) == (409, "game_over")
    assert reply.json()["game"]["winner"] == 1


def test_a_refused_play_names_the_words_in_the_accounts_language(alice, game):
    alice.language = "nl"
    alice.save()
    tiles = tiles_of(across(7, 7, "HWY"))
    reply = Program(alice).post(f"/games/{game.pk}/play", step=0, tiles=tiles)
    assert error_of(reply) == (422, "unknown_words")
    assert reply.json()["values"]["values"] == ["HWY"]
    assert "woordenboek" in reply.json()["message"]
    assert stored(game).step == 0


def test_a_swap_is_only_a_count_and_resigning_ends_the_game(alice, bob, game):
    Program(alice).do(f"/games/{game.pk}/swap", step=0, tiles=["?", "w"])
    ended = Program(bob).do(f"/games/{game.pk}/resign")
    assert [(one["kind"], one["swapped"], one["tiles"]) for one in ended["moves"]] == [
        ("swap", 2, []),
        ("resign", 0, []),
    ]
    assert (ended["ending"], ended["winner"]) == ("resigned", 0)


def test_pages_and_programs_share_one_limit_on_moves(alice, game, client_for, time_machine):
    time_machine.move_to(game.started_at, tick=False)
    program = Program(alice)
    client_for(alice).post(f"/wordfeud/{game.pk}/pass/", {"step": 0})
    assert {program.post(f"/games/{game.pk}/pass", step=0).status_code for _ in range(119)} == {409}
    time_machine.shift(45)
    reply = program.post(f"/games/{game.pk}/pass", step=0)
    assert error_of(reply) == (429, "too_fast")
    assert reply["Retry-After"] == "15"


def test_a_cursor_skips_and_repeats_nothing_when_games_begin(alice, bob, game):
    ids = [game.pk, *(new_game(bob, alice).pk for _ in range(4))]
    move(game, Resign())
    program, seen, cursor = Program(alice, "read"), [], ""
    while cursor is not None:
        page = program.read("/games", limit=2, cursor=cursor)
        seen += [one["id"] for one in page["items"]]
        cursor = page["next"]
        new_game(alice, bob)
    assert seen == ids[::-1]
    assert [one["id"] for one in program.read("/games", status="finished")["items"]] == [game.pk]
    assert len(program.read("/games", status="running")["items"]) == 7


def test_the_list_takes_no_query_for_each_game(alice, bob, game, django_assert_max_num_queries):
    program = Program(alice)
    with django_assert_max_num_queries(12) as for_one:
        program.read("/games")
    most = len(for_one)
    for _ in range(12):
        new_game(alice, bob)
    with django_assert_max_num_queries(most):
        assert len(program.read("/games")["items"]) == 13


def test_an_overdue_game_is_shown_as_lost(alice, game, travel):
    program = Program(alice)
    travel(timedelta(days=4))
    assert program.read(f"/games/{game.pk}")["ending"] == "timed_out"


def test_a_watcher_gets_no_rack(alice, bob, outsider):
    game, program = new_game(alice, bob, watchers=Watchers.FRIENDS), Program(outsider)
    assert program.get(f"/games/{game.pk}").status_code == 404
    befriend(alice, outsider)
    state = program.read(f"/games/{game.pk}")
    assert (state["rack"], state["unseen"], state["my_seat"]) == (None, None, None)
    assert program.get(f"/games/{game.pk}/chat").status_code == 404


def test_a_live_game_begins_when_both_programs_are_there(alice, bob):
    first, second = Program(alice), Program(bob)
    wish = {"dictionary": "en-us", "clock": "5+10"}
    assert first.do("/lobby", **wish) == {"game": None}
    [challenge] = second.read("/lobby")["items"]
    assert (challenge["sender"]["name"], challenge["terms"]["live"]) == ("alice", True)
    accepted = second.do(f"/lobby/{challenge['id']}/accept")
    path = f"/games/{accepted['id']}"
    first.do(f"{path}/here")
    assert error_of(first.post(f"{path}/pass", step=0)) == (422, "not_begun")
    assert not first.read(path)["my_turn"]
    second.do(f"{path}/here")
    state = first.read(path)
    assert state["my_turn"]
    assert [(one["left_ms"], one["present"]) for one in state["clock"]["seats"]] == [
        (300_000, True)
    ] * 2


def test_chat_drops_a_repeat_and_goes_on_from_a_cursor(alice, bob, game):
    path, writer, reader = f"/games/{game.pk}/chat", Program(alice), Program(bob)
    first = writer.do(path, text="Good luck", seen=0)
    assert writer.do(path, text="Good luck", seen=0) == first
    last = writer.do(path, text="<b>You too</b>")
    assert reader.read(path, cursor=first["id"])["items"] == [last | {"mine": False}]
    assert reader.read(path, limit=1)["next"] == str(first["id"])
    reader.do(f"{path}/read", seen=last["id"])
    assert stored(game).pair[1].unread == 0


def test_a_message_names_its_sender_as_an_address_does(alice, bob, game):
    faces.set_display_name(alice, "Bob")
    assert Program(alice).do(path := f"/games/{game.pk}/chat", text="Hello")["name"] == "alice"
    assert Program(bob).read(path)["items"][0]["name"] == "alice"


def test_invitations_are_sent_once_declined_and_withdrawn(alice, bob):
    sender, wish = Program(alice), {"dictionary": "nl", "clock": "7d", "allows_vacation": False}
    sent = sender.do("/invitations", opponent="bob", key="k", **wish)
    assert sender.do("/invitations", opponent="bob", key="k", **wish) == sent
    assert wish.items() <= sent["terms"].items()
    Program(bob).do(f"/invitations/{sent['id']}/decline")
    assert [one["state"] for one in sender.read("/invitations")["items"]] == ["declined"]
    sender.do(f"/invitations/{sent['id']}/withdraw")
    link = sender.do("/invitations", opponent=None, **wish)
    assert sender.read("/invitations")["items"] == [link]
    assert link["link"].startswith("/wordfeud/join/")


def test_the_forms_of_the_pages_judge_the_terms(alice):
    reply = Program(alice).post("/invitations", opponent="nobody", dictionary="xx", clock="1+0")
    assert error_of(reply) == (422, "invalid")
    assert set(reply.json()["values"]["fields"]) == {"opponent", "dictionary", "clock"}


def test_the_computer_is_marked_as_a_bot(alice):
    state = Program(alice).do("/games/computer", level=1, dictionary="en-us")
    marks = [(side["player"]["kind"], side["player"]["bot"]) for side in state["sides"]]
    assert marks == [("person", False), ("computer", True)]
