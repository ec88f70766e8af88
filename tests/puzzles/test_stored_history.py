"""What release 0.1 stored of Wordif becomes English, and is otherwise as it was."""

from pathlib import Path

import pytest

from puzzles.models import Attempt, PoolAnswer, Puzzle, Record
from puzzles.rules.languages import ENGLISH
from puzzles.services.records import refresh_record
from tests.commands import run
from tests.releases.test_releases import tables_of

pytestmark = [pytest.mark.database, pytest.mark.django_db(transaction=True)]


def test_every_attempt_and_streak_becomes_english():
    backup = Path(__file__).parents[1] / "releases" / "0.1.backup"
    before = tables_of(backup)
    run("restore", backup)
    for model in (Puzzle, Attempt, Record, PoolAnswer):
        assert model.objects.filter(language="en").count() == len(before[model._meta.label])
    assert PoolAnswer.objects.filter(language="nl").count() >= 900

    stored = list(Record.objects.order_by("player").values())
    assert any(row["last_won"] for row in stored)
    for row in stored:
        refresh_record(ENGLISH, row["player_id"])
    assert list(Record.objects.order_by("player").values()) == stored
