"""A player's private note on a game."""

import json

import pytest
from django.urls import reverse

from core.limits import Limit
from games.models import GameNote, Report, Watchers
from games.rules.turns import Resign
from games.services import notes, sharing
from tests.games.tables import move, new_game, stored
from wordsite.personal_data.deletion import delete_account


@pytest.fixture
def game(alice, bob):
    return new_game(alice, bob, watchers=Watchers.LINK)


@pytest.fixture
def save(game, alice, client_for):
    def save_(text, writer="phone", edit=1, seen="", by=alice):
        sent = {"text": text, "writer": writer, "edit": edit, "seen": seen}
        return client_for(by).post(f"{game.get_absolute_url()}note/", sent)

    return save_


def test_a_note_comes_back_as_text(game, alice, save, client_for):
    assert save("\nÅ </textarea>\r\nQI\x07").json() == {"version": "phone.1"}

    page = client_for(alice).get(game.get_absolute_url()).text
    assert ">\n\nÅ &lt;/textarea&gt;\nQI</textarea>" in page


def test_nobody_else_is_shown_it(game, alice, bob, save, client, client_for):
    save("QUIXOTIC plans")
    save("His own", by=bob)
    url, theirs = game.get_absolute_url(), client_for(bob)
    theirs.post(f"{url}report/", {"reason": "Rude"})
    pages = [theirs.get(url + path) for path in ("", "changes/?step=5", "chat/")]
    pages.append(client.get(f"/wordfeud/watch/{game.watch_token}/"))
    sharing.share(move(game, Resign()))
    pages += [client.get(f"/wordfeud/shared/{stored(game).share_token}/"), theirs.get(url)]

    assert "His own" in pages[0].text
    assert not [page for page in pages if page.status_code != 200 or "QUIXOTIC" in page.text]
    assert "QUIXOTIC" not in str(Report.objects.values().get())


def test_a_late_or_repeated_edit_does_not_undo_a_later_one(save):
    replies = [save("AB", edit=2), save("A", edit=1), save("AB", edit=2)]

    assert [reply.json() for reply in replies] == [{"version": "phone.2"}] * 3
    assert GameNote.objects.get().text == "AB"


def test_words_that_were_not_seen_are_not_written_over(save):
    save("From the phone")

    refused = save("From the laptop", writer="laptop")
    assert (refused.status_code, refused.json()["text"]) == (409, "From the phone")
    assert GameNote.objects.get().text == "From the phone"

    save("Both", writer="laptop", edit=2, seen=refused.json()["version"])
    assert GameNote.objects.get().text == "Both"


def test_a_note_past_its_limits_is_refused_and_the_old_one_stays(save, monkeypatch):
    assert save("é" * 2000).status_code == 200

    too_long = save("x" * 2001, edit=2)
    assert too_long.status_code == 422
    assert "the most allowed is 2000" in too_long.json()["message"]
    assert save("x", writer="").status_code == 400
    monkeypatch.setattr(notes, "_SAVES", Limit("few-notes", 1, 60))
    assert [save("é" * 2000, edit=edit).status_code for edit in (3, 4)] == [200, 429]
    assert GameNote.objects.get().text == "é" * 2000


def test_it_is_in_its_writers_download_alone_and_goes_with_them(alice, bob, save, client_for):
    save("Mine")
    save("His", by=bob)

    download = json.loads(client_for(alice).get(reverse("download_data")).getvalue())
    assert [note["text"] for note in download["game_notes"]] == ["Mine"]
    delete_account(alice)
    assert GameNote.objects.get().text == "His"
