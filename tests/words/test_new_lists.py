"""A site from before the lists were mended gets the new ones, and keeps the old."""

from pathlib import Path

import pytest
from django.db.models import Max

from games.models import Game, Move
from puzzles.models import Attempt, Puzzle
from puzzles.services.publishing import sweep
from tests.commands import run
from words.models import Dictionary, Edition
from words.queries.editions import current_edition, graph_of
from words.services.revising import install_shipped_lists

BACKUP = Path(__file__).parents[1] / "releases" / "0.1.backup"


def holds(edition_id, text):
    return tuple(text) in graph_of(edition_id)


@pytest.mark.django_db(transaction=True)
def test_old_editions_keep_their_words_and_new_games_and_puzzles_get_the_new(
    settings, tmp_path, travel, monkeypatch
):
    monkeypatch.setattr("puzzles.services.publishing.DAYS_SCHEDULED", 3)
    run("restore", BACKUP)
    settings.CACHE_DIR = tmp_path  # so the old words can only come from the database
    graph_of.cache_clear()

    english = Game.objects.filter(edition__dictionary="en-us")
    old = set(english.values_list("edition", flat=True))
    assert {(holds(pk, "HOUSE"), holds(pk, "CYBER")) for pk in old} == {(True, False)}
    assert all(len(graph_of(each.pk)) == each.size for each in Edition.objects.filter(pk__in=old))
    assert holds(current_edition("en-us").pk, "CYBER")
    assert holds(current_edition("en-us").pk, "ZZYZX")  # an editor's word
    assert current_edition("fi").size == 2  # the operator's own list
    assert Dictionary.objects.get(code="sv-strict").shipped

    begun = dict(Attempt.objects.values_list("puzzle", "puzzle__edition_id"))
    Dictionary.objects.filter(code="en-intl").update(current=min(begun.values()))
    travel(Move.objects.aggregate(at=Max("made_at"))["at"])
    sweep()
    planned = list(Puzzle.objects.filter(language="en", published_at=None, date__isnull=False))
    assert {holds(puzzle.edition_id, "CYBER") for puzzle in planned} == {False}
    install_shipped_lists()
    sweep()
    now = Puzzle.objects.filter(pk__in=[puzzle.pk for puzzle in planned])
    assert {holds(puzzle.edition_id, "CYBER") for puzzle in now} == {True}
    assert dict(Attempt.objects.values_list("puzzle", "puzzle__edition_id")) == begun
