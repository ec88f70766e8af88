"""Word lists and schedules as people publish them."""

from datetime import date

import pytest
from django.core.management import CommandError

from puzzles.models import Puzzle
from tests.commands import run
from tests.conformance.cases import case_file

pytestmark = pytest.mark.django_db

FINNISH = "ÄITI KISSA KOIRA PÖYTÄ TALO YÖ"
LISTS = {
    "en-count-first.txt": ("QI RE CAT DOG", ""),
    "fi-first-word-lost.csv": (FINNISH, ""),
    "fi-sep-line.csv": (FINNISH, ""),
    "fi-word-second.csv": (FINNISH, ""),
    "nl-capital-abbreviations.txt": ("AAP BOOM HUIS KAT", "EHBO"),
    "sv-homograph-numbers.txt": ("BAR BIL BOK BORD DAG", ""),
    "sv-optional-letter.txt": ("BIL BOK BORD DAG", "ättik(s)gurka"),
}
ONE_DAY = {date(2027, 3, 13): "PLANT"}
TWO_DAYS = ONE_DAY | {date(2027, 3, 14): "NORTH"}
SCHEDULES = {
    "puzzles-index-date-word.csv": TWO_DAYS,
    "puzzles-word-date.csv": TWO_DAYS,
    "puzzles-word-and-note.csv": ONE_DAY,
    "puzzles-dutch-header.csv": ONE_DAY,
}


def load(name):
    return run("load_dictionary", "club", str(case_file(f"files/{name}")), "--tiles", name[:2])


@pytest.mark.parametrize("name", LISTS)
def test_word_list(name):
    words, reported = LISTS[name]
    assert reported in load(name)
    assert set(run("export_words", "club").split()) == set(words.split())


def test_hunspell_file_is_refused():
    with pytest.raises(CommandError, match=r"Hunspell.*expanding"):
        load("sv-hunspell.dic")


@pytest.mark.parametrize("name", SCHEDULES)
def test_schedule(name):
    run("import_puzzles", str(case_file(f"files/{name}")))
    assert dict(Puzzle.objects.values_list("date", "answer")) == SCHEDULES[name]
