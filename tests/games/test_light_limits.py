"""The limits on reads that come with typing."""

import pytest

from core import limits
from core.limits import LocalLimit, TooFast
from games.services import careers, drafts
from tests.games.tables import new_game
from words.services import verdicts


def test_a_local_limit_is_for_each_sender_and_lasts_a_minute(monkeypatch):
    limit = LocalLimit(1)
    monkeypatch.setattr(limits.time, "monotonic", lambda: 100.0)
    limit.spend("one")
    limit.spend("other")
    with pytest.raises(TooFast):
        limit.spend("one")

    monkeypatch.setattr(limits.time, "monotonic", lambda: 160.0)
    limit.spend("one")


def test_drafts_stop_at_their_limit(alice, bob, client_for, monkeypatch):
    monkeypatch.setattr(drafts, "DRAFTS", LocalLimit(1))
    url = f"{new_game(alice, bob).get_absolute_url()}draft/"
    replies = [client_for(player).post(url, {"tiles": "H8=A"}) for player in (alice, alice, bob)]

    assert [reply.status_code for reply in replies] == [200, 429, 200]


def test_only_a_long_career_counts_against_its_reader(alice, bob, client_for, monkeypatch):
    monkeypatch.setattr(careers, "READS", LocalLimit(1))
    monkeypatch.setattr(careers, "GAMES_A_READ", 2)

    def statuses(*viewers):
        return [client_for(one).get("/players/bob/").status_code for one in viewers]

    new_game(alice, bob)
    assert statuses(alice, alice) == [200, 200]
    new_game(alice, bob)
    assert statuses(alice, alice, bob) == [200, 429, 200]


def test_word_checks_stop_at_their_limit(alice, client, client_for, monkeypatch):
    monkeypatch.setattr(verdicts, "CHECKS", LocalLimit(1))
    replies = [one.get("/words/?word=emu") for one in (client, client, client_for(alice))]

    assert [reply.status_code for reply in replies] == [200, 429, 200]
    assert client.get("/words/").status_code == 200
