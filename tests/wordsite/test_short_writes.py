"""On SQLite a transaction holds up every move, so none may hold slow work or unbounded rows."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from core import batches
from players.models import Notice
from players.notices import delivery
from puzzles.curation import editing
from puzzles.curation.importing import import_puzzles
from puzzles.models import Attempt, PoolAnswer, Puzzle
from puzzles.rules.languages import ENGLISH
from puzzles.rules.vocabulary import Vocabulary
from puzzles.services import guests, publishing
from tests.commands import run
from tests.puzzles.curating import NOW, TODAY, day, make_editor, schedule
from tests.puzzles.notation import GRID
from tests.puzzles.playing import publish
from words.lexicon.graph import WordGraph
from words.models import BlockedWord, Proposal
from words.queries.editions import current_edition
from words.services import proposals


@pytest.fixture(autouse=True)
def _at_noon(travel):
    travel(NOW)


class TestSlowWork:
    @pytest.fixture(autouse=True)
    def _only_outside_transactions(self, db, monkeypatch):
        """Every grid that is drawn, checked or solved asks for its playable words."""
        depth, inside = len(connection.atomic_blocks), []

        def watch(real):
            def watched(*args, **kwargs):
                inside.append(len(connection.atomic_blocks) > depth)
                return real(*args, **kwargs)

            return watched

        monkeypatch.setattr(Vocabulary, "playable", watch(Vocabulary.playable))
        monkeypatch.setattr(WordGraph, "changed", watch(WordGraph.changed))
        yield
        assert set(inside) == {False}

    def test_scheduling_and_checking_again(self):
        run("schedule_puzzles", "--days", 2)
        BlockedWord.objects.create(word=Puzzle.objects.get(date=day(1)).answer)
        publishing.keep_up(ENGLISH)

    def test_editing(self, alice):
        editing.move_puzzle(alice, publish(TODAY), day(5))
        editing.move_puzzle(alice, schedule(day(6), "STORY"), day(5))
        editing.replace_unseen(alice, Puzzle.objects.get(date=day(5)))
        editing.delete_puzzle(Puzzle.objects.get(date=TODAY))
        import_puzzles(ENGLISH, b"2027-04-01,PLANT", alice)

    def test_adding_to_the_pool(self, alice, client_for):
        PoolAnswer.objects.filter(word="BREAD").delete()
        page = reverse("admin:puzzles_poolanswer_add")

        assert client_for(make_editor(alice)).post(page, {"word": "bread"}).status_code == 302

    def test_making_editions(self, alice, tmp_path):
        asked = Proposal.objects.create(dictionary_id="nl", word="ZYGLE", kind="add", player=alice)
        proposals.decide([asked.pk], alice, accept=True)
        (tmp_path / "list.txt").write_text("kat\nhond\n")
        run("load_dictionary", "nl", tmp_path / "list.txt", "--tiles", "nl")

        assert current_edition("nl").size == 3

    def test_demo(self):
        run("demo")


def test_import_takes_no_more_queries_for_more_rows(alice):
    def queries(days):
        for when in days:
            schedule(when, "STORY")
        with CaptureQueriesContext(connection) as captured:
            text = "\n".join(f"{when},NORTH,{GRID}" for when in days)
            import_puzzles(ENGLISH, text.encode(), alice, replace=True)
        return len(captured)

    assert queries([day(9)]) >= queries([day(n) for n in range(10, 40)])


LONG_AGO = NOW - timedelta(days=400)


def old_sessions(player):
    rows = [Session(session_key=f"old{n}", expire_date=LONG_AGO) for n in range(5)]
    return rows, lambda: run("clearsessions")


def old_notices(player):
    rows = [Notice(player=player, kind="streak", key=n, created_at=LONG_AGO) for n in range(5)]
    return rows, delivery.forget_old


def old_guests(player):
    fields = {"puzzle": publish(TODAY), "date": TODAY, "counts": True, "started_at": LONG_AGO}
    rows = [Attempt(guest=f"guest{n}", **fields) for n in range(5)]
    return rows, lambda: guests.forget_guests(timezone.now())


@pytest.mark.parametrize("make", [old_sessions, old_notices, old_guests])
def test_old_rows_are_deleted_a_batch_at_a_time(alice, monkeypatch, make):
    monkeypatch.setattr(batches, "_DELETE_AT_ONCE", 2)
    rows, forget = make(alice)
    model = type(rows[0])
    model.objects.bulk_create(rows)

    with CaptureQueriesContext(connection) as captured:
        forget()

    statement = f'DELETE FROM "{model._meta.db_table}"'
    assert sum(query["sql"].startswith(statement) for query in captured) == 3
    assert not model.objects.exists()


def test_long_job_rests_for_longer_than_a_waiting_writer_sleeps(monkeypatch):
    class Clock:
        now, rests = 0.0, []

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.rests.append((self.now, seconds > 0.1))

    class OnSQLite:
        vendor, in_atomic_block = "sqlite", False

    monkeypatch.setattr(batches, "time", clock := Clock())
    monkeypatch.setattr(batches, "connection", OnSQLite)

    for _ in batches.paced(range(6)):
        clock.now += 0.125

    assert clock.rests == [(0.25, True), (0.5, True)]
