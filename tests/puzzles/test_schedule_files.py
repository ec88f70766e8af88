from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from puzzles.curation.spelled_dates import Order, read_column
from puzzles.curation.spreadsheet import ChoiceNeeded, Row, read_rows
from puzzles.models import Puzzle
from tests.commands import run
from tests.puzzles.workbooks import ods, xlsx
from words.importing.tables import BadFile

DAY = date(2027, 3, 20)
GRID = "ACEFGHIKLNORSTYZ"
TWO_PLANS = {
    "Notes": [["Ask Ann"]],
    "Old": [[DAY, "PLANT"]],
    "New": [[DAY, "SPARE", "NORTH", GRID]],
}


def cells(text, **choices):
    return [(row.date, row.answer, row.grid) for row in read_rows(text.encode(), choices)]


@pytest.mark.parametrize(
    "header",
    [
        *("Word;Date", "Woord;Datum", "Svar;Datum", "Løsning;Dato", "Lösung;Datum", "Réponse;Date"),
        *("Palabra;Fecha", "Resposta;Data", "Sana;Päivämäärä", "Answer (5 letters);Date:"),
    ],
)
def test_a_header_decides_in_any_language(header):
    assert cells(f"By;{header}\nALICE;NORTH;2027-03-20") == [("2027-03-20", "NORTH", "")]


@pytest.mark.parametrize(
    "text",
    [
        "NORTH,2027-03-20",
        "1,2027-03-20,NORTH,the first day of spring",
        "Day,Puzzle\n2027-03-20,NORTH",
        "March\nNORTH,2027-03-20",
        "date,word,answer\n2027-03-20,SOUTH,NORTH",
        f"date,word,note\n2027-03-20,NORTH,{GRID}",
    ],
)
def test_columns_are_found_by_name_or_by_what_they_hold(text):
    assert cells(text) == [("2027-03-20", "NORTH", "")]


def test_a_grid_is_not_lost_for_a_missing_tile_or_an_unknown_name():
    assert cells(f"2027-03-20,NORTH,{GRID[1:]}")[0][2] == GRID[1:]
    assert cells(f"ring,date,answer\n{GRID},2027-03-20,NORTH")[0][2] == GRID
    assert cells(f"2027-03-20,NORTH,{GRID}", grid="none")[0][2] == ""


def test_an_answer_that_is_a_column_name_makes_no_header():
    assert [row[1] for row in cells("2027-03-20,DATUM\n2027-03-21,WORDS")] == ["DATUM", "WORDS"]


def test_two_columns_of_dates_are_a_question():
    text = "Made,Runs,Word\n2026-01-05,2027-03-20,NORTH"
    with pytest.raises(ChoiceNeeded) as question:
        cells(text)
    assert question.value.labels == {"1": "1: Made", "2": "2: Runs"}
    assert cells(text, date="runs") == cells(text, date="2") == [("2027-03-20", "NORTH", "")]


@pytest.mark.parametrize(
    ("cell", "month"),
    [
        *[("mar 16 2027", 3), ("mar, 16 mar 2027", 3), ("16. maaliskuuta 2027", 3)],
        *[("mar. 16 févr. 2027", 2), ("mar 16/02/2027", 2), ("mar 16 nov 27", 11)],
    ],
)
def test_mar_is_march_unless_the_date_has_another_month(cell, month):
    assert read_column([cell]) == [date(2027, month, 16)]


def test_a_given_order_can_put_the_year_before_a_named_month():
    assert read_column(["27-Mar-20"], Order.YMD) == [DAY]


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_workbook_gives_its_one_sheet_of_puzzles(write):
    plan = [["March"], [""], ["Word", "Date"], ["NORTH", date(2027, 3, 4)]]
    rows = read_rows(write({"Notes": [["Ask Ann"]], "Plan": plan}))
    assert rows == [Row(4, "2027-03-04", "NORTH", "")]


@pytest.mark.parametrize(
    ("filler", "times"),
    [(" ", 40_000_000), ('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', 1)],
)
def test_a_small_workbook_that_unpacks_to_a_huge_one_is_refused(filler, times):
    with pytest.raises(BadFile, match="too large"):
        read_rows(xlsx({"Plan": [[DAY, "NORTH"]]}, last_row=filler * times))


@pytest.mark.django_db
def test_the_command_names_the_option_that_settles_each_question(tmp_path):
    path = tmp_path / "plan.ods"
    path.write_bytes(ods(TWO_PLANS))
    with pytest.raises(CommandError, match="“Old”, “New” with --sheet"):
        run("import_puzzles", str(path))
    with pytest.raises(CommandError, match="“3: NORTH” with --column answer="):
        run("import_puzzles", str(path), "--sheet", "New")
    run("import_puzzles", str(path), "--sheet", "New", "--column", "answer=3")
    assert Puzzle.objects.get(date=DAY).grid == GRID


def test_the_admin_asks_each_question_and_keeps_the_replies(admin_client):
    url = reverse("admin:puzzles_puzzle_import")
    page = admin_client.post(url, {"file": SimpleUploadedFile("plan.xlsx", xlsx(TWO_PLANS))})
    assert 'name="sheet" value="New">New<' in page.text
    fields = {"content": page.context["content"], "sheet": "New"}
    page = admin_client.post(url, fields)
    assert 'type="hidden" name="sheet" value="New"' in page.text
    assert 'name="answer" value="3">3: NORTH<' in page.text
    admin_client.post(url, fields | {"answer": "3"})
    assert Puzzle.objects.get(date=DAY).answer == "NORTH"
