import pytest
from django.core.management import CommandError, call_command

from puzzles.models import AnswerSighting, PoolAnswer, Puzzle
from tests.puzzles.curating import NOW, TODAY, calendar, day, schedule
from tests.puzzles.notation import GRID
from tests.puzzles.playing import play, publish


@pytest.fixture(autouse=True)
def _at_noon(travel):
    travel(NOW)


@pytest.fixture
def import_text(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "puzzles.csv").write_text(text, encoding="utf-8")
        call_command("import_puzzles", tmp_path / "puzzles.csv", *options)
        return capsys.readouterr()

    return run


def test_schedule_fills_only_the_gaps_and_prints_no_answer(capsys):
    schedule(day(2))

    call_command("schedule_puzzles", "--days", "2")

    assert set(calendar()) == {day(n) for n in range(4)}
    assert calendar()[day(2)] == "NORTH"
    assert (
        capsys.readouterr().out == "From 2027-03-10 to 2027-03-13: 3 generated, 1 already there.\n"
    )


@pytest.mark.parametrize("days", ["-1", "9" * 30])
def test_schedule_refuses_a_senseless_number_of_days(days):
    with pytest.raises(CommandError, match="--days must be"):
        call_command("schedule_puzzles", "--days", days)


def test_schedule_fails_when_the_pool_runs_out():
    PoolAnswer.objects.exclude(word="NORTH").update(in_use=False)

    with pytest.raises(CommandError, match="Dates left empty: 3"):
        call_command("schedule_puzzles", "--days", "2")


def test_export_lists_dated_puzzles_and_reads_back_unchanged(capsys, import_text):
    schedule(day(3), "STORY"), publish(day(-9)), schedule(None, "THORN")
    publish(day(-2), withdrawn_at=NOW)

    call_command("export_puzzles")

    text = capsys.readouterr().out
    assert text == f"date,answer,grid\n2027-03-01,NORTH,{GRID}\n2027-03-13,STORY,{GRID}\n"
    assert import_text(text).out == "Added: 0. Replaced: 0. Already there: 2.\n"


def test_export_lets_no_cell_become_a_formula(capsys):
    schedule(TODAY, "=1+1", "@SUM(A1)")

    call_command("export_puzzles")

    assert capsys.readouterr().out.splitlines()[1] == "2027-03-10,'=1+1,'@SUM(A1)"


def test_commands_record_what_a_named_editor_saw(alice, bob, import_text):
    schedule(day(3), "STORY")

    call_command("export_puzzles", "--editor", "Alice")
    import_text("2027-03-14,plant", "--editor", "bob")

    seen = AnswerSighting.objects.values_list("player", "puzzle__answer")
    assert set(seen) == {(alice.pk, "STORY"), (bob.pk, "PLANT")}
    with pytest.raises(CommandError, match="Nobody is called"):
        call_command("export_puzzles", "--editor", "nobody")


def test_import_draws_missing_grids_publishes_the_past_and_replaces_generated(import_text):
    schedule(day(3), "STORY", chosen_by_editor=False)

    result = import_text(f"Date;Answer;Grid\n1 March 2027;north;{GRID.lower()}\n13/03/2027;Plant;")

    assert result.out == "Added: 1. Replaced: 1. Already there: 0.\n"
    past, coming = Puzzle.objects.order_by("date")
    assert (past.date, past.answer, past.grid, past.status) == (day(-9), "NORTH", GRID, "published")
    assert (coming.answer, coming.status, coming.chosen_by_editor) == ("PLANT", "scheduled", True)
    assert set("PLANT") < set(coming.grid)
    assert not Puzzle.objects.on_time().exists()  # so the past date breaks no streak


def test_import_names_every_bad_row_and_saves_none(import_text, bob):
    publish(TODAY)
    play(bob, "FANCY")
    rows = {
        "2027-04-01,PLANT,": None,
        "2027-04-31,STORM,": "not a date",
        ",STORM,": "date is missing",
        "2027-04-02,STORMY,": "five letters",
        "2027-04-03,STRAß,": "five letters",
        "2027-04-04,STORM,ABC": "16 letters, not 3",
        f"2027-04-05,STORM,{GRID}": "lacks a tile for M",
        "2027-04-06,WHORE,": "blocklist",
        "2027-04-07,XQZJK,": "not in the dictionary",
        "2027-04-08,QUOTE,QUOTEABCDHLMNPRS": "dead end",
        "2027-04-01,CHAIR,": "Row 2 has the same date",
        "2027-03-10,CHAIR,": "can only be withdrawn",
    }

    with pytest.raises(CommandError) as error:
        import_text("\n".join(["date,answer,grid", *rows]))

    lines = str(error.value).splitlines()[1:]
    for number, (line, cause) in enumerate(zip(lines, list(rows.values())[1:], strict=True), 3):
        assert line.startswith(f"Row {number}: ")
        assert cause in line
    assert calendar() == {TODAY: "NORTH"}


def test_import_warns_of_soft_rules_and_recent_answers(import_text):
    publish(day(-9))

    result = import_text("2027-04-01,CHESS\n2027-04-02,NORTH")

    assert "Row 1: The answer repeats a letter." in result.err
    assert "Row 2: This is also the answer for 1 March 2027." in result.err
    assert len(calendar()) == 3


def test_import_needs_the_order_of_an_ambiguous_date(import_text):
    with pytest.raises(
        CommandError, match=r"--date-order dmy \(2027-05-04\) or mdy \(2027-04-05\)"
    ):
        import_text("04/05/2027,PLANT")

    import_text("04/05/2027,PLANT", "--date-order", "mdy")

    assert [str(date) for date in calendar()] == ["2027-04-05"]


def test_import_replaces_an_editors_puzzle_only_when_told_and_keeps_it(import_text):
    schedule(day(3))
    with pytest.raises(CommandError, match=r"13 March 2027.*--replace") as error:
        import_text("2027-03-13,PLANT")
    assert "NORTH" not in str(error.value)

    import_text("2027-03-13,PLANT", "--replace")

    assert calendar() == {day(3): "PLANT"}
    assert Puzzle.objects.get(date=None).answer == "NORTH"


def test_import_asks_its_questions_at_a_terminal(import_text, monkeypatch):
    schedule(day(24))
    replies = iter(["DMY", "y"])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: next(replies))

    import_text("03/04/2027,PLANT")

    assert calendar() == {day(24): "PLANT"}


def test_import_of_a_missing_file_says_so(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("import_puzzles", tmp_path / "absent.csv")
