from datetime import date

import pytest

from puzzles.curation.spelled_dates import AmbiguousOrder, Order, read_column
from puzzles.curation.spreadsheet import MAX_BYTES, MAX_ROWS, read_rows
from words.importing.tables import BadFile

PLAIN = "date,answer,grid\n2027-03-20,NORTH,ACEFGHIKLNORSTYZ\n2027-03-21,PLANT,\n"
CELLS = [("2027-03-20", "NORTH", "ACEFGHIKLNORSTYZ"), ("2027-03-21", "PLANT", "")]
SAVED_AS = {
    "plain": PLAIN.encode(),
    "semicolons": PLAIN.replace(",", ";").encode(),
    "byte order mark": PLAIN.encode("utf-8-sig"),
    "unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "windows": ("Rätsel für März\n" + PLAIN).replace("\n", "\r\n").encode("cp1252"),
    "old mac": PLAIN.replace("\n", "\r").encode(),
    "blank rows": PLAIN.replace("\n", "\n,,\n\n").encode(),
    "title with commas": ("March, week 3;;\n" + PLAIN.replace(",", ";")).encode(),
    "separator line": ("sep=;\n" + PLAIN.replace(",", ";")).encode(),
    "padded": PLAIN.replace(",", " ,\u00a0").encode(),
    "capital header": PLAIN.replace("date,answer,grid", "Date,ANSWER,Grid").encode(),
    "no header": PLAIN.split("\n", 1)[1].encode(),
    "title and no header": PLAIN.replace("date,answer,grid", "Puzzles 2027,,").encode(),
    "header in german": PLAIN.replace("date,answer,grid", "Datum,Lösung,Gitter").encode(),
    "other columns": (
        b'note,grid,answer,date\n"a, b",ACEFGHIKLNORSTYZ,"=""NORTH""",2027-03-20\n'
        b",,PLANT,2027-03-21"
    ),
}


@pytest.mark.parametrize("data", SAVED_AS.values(), ids=SAVED_AS)
def test_file_reads_the_same_however_it_was_saved(data):
    assert [(row.date, row.answer, row.grid) for row in read_rows(data)] == CELLS


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    assert [row.number for row in read_rows(b"March\n\ndate,answer\n\n2027-03-20,NORTH")] == [5]


@pytest.mark.parametrize(
    "text", ["soon,NORTH\n2027-03-21,PLANT", "2027-13-45,NORTH\n2027-03-21,PLANT"]
)
def test_bad_first_row_is_not_taken_for_a_title(text):
    assert [row.answer for row in read_rows(text.encode())] == ["NORTH", "PLANT"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no puzzles"),
        (b"date,answer,grid\n", "no puzzles"),
        (b"PK\x03\x04...", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0", "not a text file"),
        (b'"' + b"x" * 200_000, "no puzzles"),
        (b"2027-03-20,NORTH\ndate,answer\n2027-03-21,PLANT", "Row 1 holds a puzzle"),
        (b"x" * (MAX_BYTES + 1), "larger than 1 MB"),
        (b"2027-03-20,NORTH\n" * (MAX_ROWS + 1), "more than 5000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        read_rows(data)


@pytest.mark.parametrize(
    "cell",
    [
        *("2027-03-20", "2027/3/20", "20270320", "46466", "20/03/2027", "3/20/27", "20/03/27"),
        *("20.3.2027", "20. 3. 2027", "20-Mar-27", "March 20th, 2027", "Saturday, 20 March 2027"),
        *("2027-03-20T00:00:00Z", "3/20/2027 12:00:00 AM", "Sat 20/03/2027"),
        *("zaterdag 20 maart 2027", "20-mrt-27", "den 20 mars 2027", "lørdag 20. marts 2027"),
        *("Samstag, 20. März 2027", "20. Mrz 27", "sábado, 20 de marzo de 2027", "20/mar./2027"),
        *("sam. 20 mars 2027", "sábado, 20 de marc\u0327o de 2027", "lördag 2027-03-20"),
        *("d. 20. marts 2027", "Lørdag d. 20. marts 2027", "lørdag d.20/3-2027"),
    ],
)
def test_date_is_read_in_any_spelling(cell):
    assert read_column([cell]) == [date(2027, 3, 20)]


def test_a_weekday_of_two_words_and_an_ordinal_are_read():
    cells = ["segunda-feira, 1 de março de 2027", "lundi 1er mars 2027"]
    assert read_column(cells) == [date(2027, 3, 1)] * 2


@pytest.mark.parametrize(
    "months",
    [
        "jan feb mrt apr mei jun jul aug sep okt nov dec",
        "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
        "ene feb mar abr may jun jul ago sept oct nov dic",
        "jan fev mar abr mai jun jul ago set out nov dez",
        "jan feb mar apr maj jun jul aug sep okt nov des",
        "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    ],
)
def test_each_month_is_read_in_other_languages(months):
    cells = [f"20-{month}-27" for month in months.split()]
    assert read_column(cells) == [date(2027, month, 20) for month in range(1, 13)]


@pytest.mark.parametrize(
    "cell",
    [
        *("March 2027", "20-Mar", "2027-02-30", "1927-03-20", "#####", "9" * 400, "tomorrow"),
        *("20 jui 2027", "maandag maart 2027", "Tue 3 2027", "-46466"),
    ],
)
def test_what_is_no_whole_date_is_not_guessed_at(cell):
    assert read_column([cell]) == [None]


@pytest.mark.parametrize(
    ("other", "day"), [("13/04/2027", date(2027, 4, 3)), ("04/13/2027", date(2027, 3, 4))]
)
def test_one_clear_date_settles_the_order_of_the_rest(other, day):
    assert read_column(["03/04/2027", other])[0] == day


@pytest.mark.parametrize(
    "cells",
    [["03/04/2027"], ["03.04.27"], ["27-03-20"], ["03/04/2027", "13/04/2027", "04/14/2027"]],
)
def test_open_order_is_a_question(cells):
    with pytest.raises(AmbiguousOrder):
        read_column(cells)


def test_given_order_leaves_iso_dates_alone():
    assert read_column(["03/04/2027", "2027-03-04"], Order.DMY) == [
        date(2027, 4, 3),
        date(2027, 3, 4),
    ]
