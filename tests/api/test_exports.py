import json
from contextlib import ExitStack
from itertools import count

import httpx
import pytest

from games.api import records
from games.display.gcg import write_gcg
from games.queries import batches
from games.rules.turns import Resign, Swap
from tests.api.clients import Program, error_of, tiles_of, token_for
from tests.games.tables import across, move, new_game, stored, won_by
from tests.processes.site import wait_for
from tests.streaming import streaming_server
from wordsite.http import handover

HEADWAY = 143  # the seed that deals those letters to the first player


@pytest.fixture
def finished(alice, bob, outsider, monkeypatch):
    monkeypatch.setattr(batches, "_AT_ONCE", 2)
    new_game(alice, bob)
    won_by(bob, outsider)
    return [stored(won_by(alice, bob)) for _ in range(5)]


def exported(program, **query):
    return [
        json.loads(line) for line in program.get("/games/export", **query).getvalue().splitlines()
    ]


def test_the_export_has_each_of_my_finished_games_once(alice, finished):
    program, ids = Program(alice, "read"), [game.pk for game in finished]
    assert [one["id"] for one in exported(program)] == ids
    assert [one["id"] for one in exported(program, after=ids[1])] == ids[2:]
    assert [one["id"] for one in exported(program, since=finished[3].ended_at.isoformat())] == ids[
        3:
    ]
    assert exported(program, after=2**70) == []
    assert len(exported(program, since="0001-01-01T00:00:00+23:00")) == 5
    text = program.get("/games/export", format="gcg").getvalue().decode()
    assert text == "".join(f"{write_gcg(game)}\n" for game in finished)
    assert program.get(f"/games/{ids[0]}/gcg").text == write_gcg(finished[0])


def test_a_record_has_what_was_secret(alice, bob):
    game, program = move(new_game(alice, bob, seed=HEADWAY), across(7, 7, "HEAD")), Program(alice)
    swapped = stored(game).mover.rack[:2]
    move(game, Swap(tuple(swapped)))
    assert error_of(program.get(f"/games/{game.pk}/gcg")) == (422, "not_over")
    game = stored(move(game, Resign()))
    [record] = exported(program)
    assert record["moves"][0]["tiles"] == tiles_of(across(7, 7, "HEAD"))
    assert record["moves"][1]["swapped_tiles"] == swapped
    assert record["racks"] == [seat.rack for seat in game.pair]
    assert int(record["seed"], 16) == HEADWAY


def test_exports_are_limited(alice):
    program = Program(alice)
    assert {program.get("/games/export").status_code for _ in range(30)} == {200}
    assert error_of(program.get("/games/export")) == (429, "too_fast")


@pytest.fixture
def site(transactional_db, alice):
    headers = {"Authorization": f"Bearer {token_for(alice)}"}
    with (
        streaming_server() as url,
        httpx.Client(base_url=f"{url}/api/v1", headers=headers, timeout=20) as client,
    ):
        yield client


def test_the_real_server_sends_it_whole_and_compressed(site, finished):
    reply = site.get("/games/export")
    assert reply.headers["Content-Encoding"] == "gzip"
    assert [json.loads(line)["id"] for line in reply.text.splitlines()] == [g.pk for g in finished]


def test_a_revoked_token_breaks_its_download_off(site, alice, finished, monkeypatch):
    def revoking(game):
        alice.tokens.all().delete()
        return write_gcg(game)

    monkeypatch.setattr(records, "write_gcg", revoking)
    with pytest.raises(httpx.RemoteProtocolError, match="incomplete"):
        site.get("/games/export", params={"format": "gcg"})


def test_a_restore_breaks_a_download_off(site, finished, monkeypatch):
    answers = iter([False, False])
    monkeypatch.setattr(handover, "is_restoring", lambda: next(answers, True))
    with pytest.raises(httpx.RemoteProtocolError, match="incomplete"):
        site.get("/games/export")


def test_clients_that_do_not_read_hold_no_thread_and_stop_the_work(site, monkeypatch):
    made, dropped = count(), []

    def endless(*arguments):
        try:
            while next(made) < 5000:
                yield "x" * 2**18
        finally:
            dropped.append(True)

    monkeypatch.setattr(records, "_pieces", endless)
    with ExitStack() as downloads:
        for _ in range(10):  # which is more than the server has threads
            plain = {"Accept-Encoding": "identity"}
            downloads.enter_context(site.stream("GET", "/games/export", headers=plain))
        assert site.get("/me").status_code == 200
    wait_for(lambda: len(dropped) == 10, "the downloads to end", 20)
    assert next(made) < 1000
