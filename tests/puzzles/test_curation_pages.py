import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from puzzles.models import AnswerSighting, Attempt, PoolAnswer, Puzzle, Record
from tests.puzzles.curating import NOW, TODAY, calendar, day, make_editor, schedule
from tests.puzzles.notation import GRID, LOSS, SMALL_WIN, WIN, steps
from tests.puzzles.playing import play, publish
from words.models import BlockedWord

ACTIONS = ["uncover_one", "move", "replace", "withdraw", "delete", "trial_start"]


@pytest.fixture
def editor(travel, alice, client_for):
    travel(NOW)
    return client_for(make_editor(alice))


def url(name, puzzle=None):
    return reverse(f"admin:puzzles_puzzle_{name}", args=[puzzle.pk] if puzzle else [])


def seen():
    return set(AnswerSighting.objects.values_list("puzzle__date", flat=True))


def csv_file(text):
    return SimpleUploadedFile("puzzles.csv", text.encode())


class TestAccess:
    def test_players_and_other_staff_are_kept_out(self, bob, outsider, client_for):
        puzzle = schedule(None)
        outsider.is_staff = True
        outsider.save()
        pages = [url(name) for name in ("changelist", "fill", "uncover", "import", "export", "add")]
        pages += [url(name, puzzle) for name in ("change", "trial", "history", *ACTIONS)]
        player, staff = client_for(bob), client_for(outsider)

        assert all("/login/" in player.post(page).url for page in pages)
        assert {staff.post(page).status_code for page in pages} == {403}

    def test_staff_who_may_only_look_can_change_nothing(self, bob, client_for):
        puzzle = schedule(None)
        bob.is_staff = True
        bob.save()
        bob.user_permissions.add(Permission.objects.get(codename="view_puzzle"))
        client = client_for(bob)
        pages = [url(name) for name in ("fill", "import", "add")]
        pages += [url(name, puzzle) for name in ("change", "move", "replace", "withdraw", "delete")]

        assert client.get(url("change", puzzle)).status_code == 200
        assert {client.post(page).status_code for page in pages} == {403}

    def test_following_a_link_never_acts(self, editor):
        puzzle = publish(TODAY)

        for name in ACTIONS:
            assert editor.get(url(name, puzzle)).url == url("change", puzzle)

        assert (Puzzle.objects.playable().get().answer, seen()) == ("NORTH", set())


class TestCover:
    def test_no_page_gives_away_an_answer_that_another_editor_typed(self, editor, bob, client_for):
        other = client_for(make_editor(bob))
        other.post(url("add"), {"date": day(3), "answer": "story", "grid": GRID, "save": ""})
        puzzle = Puzzle.objects.get()
        other.post(url("change", puzzle), {"answer": "thorn", "grid": GRID, "save": ""})
        other.post(url("move", puzzle), {"date": day(4)})
        pages = [reverse("admin:index"), url("changelist"), f"{url('changelist')}?answer=THORN"]
        pages += [url(name, puzzle) for name in ("change", "history", "trial", "delete")]

        for page in pages:
            text = editor.get(page, follow=True).text.replace("answer=THORN", "")
            assert "THORN" not in text
            assert "best line" not in text
        assert "THORN" not in editor.post(url("change", puzzle), {"check": ""}).text
        history = str(list(LogEntry.objects.values())).upper()
        assert LogEntry.objects.count() == 3
        assert "STORY" not in history
        assert "THORN" not in history
        assert [sighting.player for sighting in puzzle.sightings.all()] == [bob]

    def test_one_click_uncovers_one_answer_and_unranks(self, editor, alice):
        puzzle = publish(TODAY)
        schedule(day(1), "STORY")

        text = editor.post(url("uncover_one", puzzle), {"from": TODAY}, follow=True).text

        assert "NORTH" in text
        assert "STORY" not in text
        assert play(alice, WIN).unranked

    def test_uncovering_the_weeks_leaves_later_ones_covered(self, editor):
        schedule(day(1)), schedule(day(30)), schedule(day(60))

        editor.post(url("uncover"))

        assert seen() == {day(1), day(30)}

    def test_repeat_of_a_covered_answer_is_told_on_saving_and_counts_as_seeing_it(self, editor):
        schedule(day(3))

        reply = editor.post(
            url("add"), {"date": day(9), "answer": "NORTH", "save": ""}, follow=True
        )

        assert "This is also the answer for 13 March 2027." in reply.text
        assert seen() == {day(3), day(9)}

    def test_export_of_the_archive_holds_no_answer_that_can_still_count(self, editor):
        publish(day(-2), day(-1), TODAY)

        past = editor.post(url("export")).text
        assert (past.count("NORTH"), seen()) == (1, {day(-2)})

        everything = editor.post(url("export"), {"all": ""}).text
        assert (everything.count("NORTH"), len(seen())) == (3, 3)


class TestWorkbench:
    def test_answer_alone_gets_a_grid_and_nothing_is_saved_until_asked(self, editor):
        first = editor.post(url("add"), {"answer": " plant ", "check": ""}).context["form"].data
        again = editor.post(url("add"), first | {"draw": ""}).context["form"].data
        assert set("PLANT") < set(first["grid"])
        assert again["grid"] != first["grid"]
        assert not Puzzle.objects.exists()

        editor.post(url("add"), {"answer": "PLANT", "grid": again["grid"], "save": ""})

        puzzle = Puzzle.objects.get()
        assert (puzzle.grid, puzzle.status, seen()) == (again["grid"], "draft", {None})

    def test_typing_over_the_answer_draws_a_grid_for_the_new_one(self, editor):
        fields = {"answer": "PLUMB", "grid": GRID, "shown_grid": GRID, "check": ""}

        assert set("PLUMB") < set(editor.post(url("add"), fields).context["form"].data["grid"])

    def test_suggested_answer_is_an_unused_one_from_the_pool(self, editor):
        PoolAnswer.objects.exclude(word__in=["NORTH", "PLANT"]).update(in_use=False)
        schedule(day(3))

        assert editor.post(url("add"), {"suggest": ""}).context["preview"].answer == "PLANT"

    @pytest.mark.parametrize(
        ("fields", "reason"),
        [
            ({"answer": "WHORE"}, "on the blocklist"),
            ({"answer": "QUOTE", "grid": "QUOTEABCDHLMNPRS"}, "dead end"),
            ({"answer": "GLYPH", "grid": "GLYPHQQQQQQQQQQQ"}, "cannot be won"),
            ({"answer": "PLANT", "grid": GRID}, "lacks a tile for P"),
            ({"answer": "<b>ß"}, "five letters"),
            ({"answer": "PLANT", "date": "9999-12-31"}, "less than or equal to 2099-12-31"),
        ],
    )
    def test_bad_puzzle_is_refused_with_the_reason(self, editor, fields, reason):
        assert reason in editor.post(url("add"), fields | {"save": ""}).text
        assert not Puzzle.objects.exists()

    def test_soft_rule_only_warns(self, editor):
        fields = {"date": day(3), "answer": "HORNS", "grid": GRID, "save": ""}

        reply = editor.post(url("add"), fields, follow=True)

        assert "It can still be published." in reply.text
        assert calendar() == {day(3): "HORNS"}

    def test_stale_form_does_not_overwrite_and_keeps_what_was_typed(self, editor):
        puzzle = schedule(day(3))
        fields = {"answer": "STORY", "grid": GRID, "version": "2027-03-13/OLD", "save": ""}

        reply = editor.post(url("change", puzzle), fields)

        assert "changed while you were looking" in reply.text
        assert 'value="STORY"' in reply.text
        assert calendar() == {day(3): "NORTH"}

    def test_published_puzzle_shows_plays_win_rate_and_scores(self, editor, make_player):
        puzzle = publish(TODAY)
        for number, line in enumerate([WIN, SMALL_WIN, LOSS, LOSS, "FANCY"]):
            play(make_player(f"player{number}"), line)

        stored = editor.get(url("change", puzzle)).context["stored"]

        results = stored["results"]
        assert (results.plays, results.win_rate, results.average) == (5, 50, 1100)
        assert [(band.low, band.wins) for band in stored["bands"] if band.wins] == [
            (1600, 1),
            (400, 1),
        ]

    def test_test_play_leaves_no_trace_but_the_sighting(self, editor):
        puzzle = publish(TODAY)
        screen = editor.post(url("trial_start", puzzle), follow=True).context["screen"]

        def send(step, number):
            fields = {"number": number, "grid": GRID, "do": step.do, "text": step.text}
            return editor.post(screen.action_url, fields, headers={"HX-Request": "true"})

        assert send(*steps("ZZZ"), 0).status_code == 422
        replies = [send(step, number) for number, step in enumerate(steps(WIN))]
        assert send(*steps("LAZY"), 0).status_code == 409

        assert replies[-1].context["screen"].score == 1640
        assert not Attempt.objects.exists()
        assert not Record.objects.exists()
        assert seen() == {TODAY}
        assert editor.post(url("trial_start", puzzle), follow=True).context["screen"].number == 0


class TestCalendar:
    def test_gaps_are_shown_and_can_be_filled(self, editor):
        publish(*[day(n) for n in range(40) if n not in (2, 30)])

        days = editor.get(url("changelist")).context["days"]
        assert [each.date for each in days if each.is_gap] == [day(2)]

        editor.post(url("fill"))
        assert set(calendar()) == {day(n) for n in range(40)}

    @pytest.mark.parametrize("start", ["x", "0001-01-01", "9999-12-31", "2000-01-01", "2099-12-31"])
    def test_any_start_date_gets_a_calendar(self, editor, start):
        assert len(editor.get(url("changelist"), {"from": start}).context["days"]) == 42

    def test_queries_do_not_grow_with_puzzles_or_plays(self, editor, bob):
        def queries():
            with CaptureQueriesContext(connection) as captured:
                editor.get(url("changelist"))
            return len(captured)

        publish(TODAY)
        queries()
        few = queries()
        publish(*map(day, range(1, 30))), schedule(None), play(bob, WIN)

        assert queries() == few


class TestUpload:
    def test_questions_are_asked_one_at_a_time_without_sending_the_file_again(self, editor):
        schedule(day(24))

        asked = editor.post(url("import"), {"file": csv_file("03/04/2027;plant")}).context
        assert set(asked["readings"]) == {"dmy", "mdy"}
        fields = {"content": asked["content"], "order": "dmy"}
        assert "3 April 2027" in editor.post(url("import"), fields).context["question"]
        assert (calendar(), seen()) == ({day(24): "NORTH"}, set())

        editor.post(url("import"), fields | {"replace": ""})

        assert (calendar(), seen()) == ({day(24): "PLANT"}, {day(24)})

    def test_row_that_matches_a_covered_puzzle_counts_as_seeing_it(self, editor):
        schedule(day(3))

        editor.post(url("import"), {"file": csv_file("2027-03-13,NORTH")})

        assert seen() == {day(3)}

    def test_bad_cell_is_quoted_as_text(self, editor):
        reply = editor.post(url("import"), {"file": csv_file("date,answer\n<b>soon,PLANT")})

        assert "Row 2: “&lt;b&gt;soon” is not a date" in reply.text

    @pytest.mark.parametrize("fields", [{}, {"content": "é"}, {"content": "A"}])
    def test_missing_file_is_asked_for(self, editor, fields):
        assert "Choose a file." in editor.post(url("import"), fields).text


class TestPool:
    ADD = "/admin/puzzles/poolanswer/add/"

    def test_editor_adds_a_word(self, editor):
        PoolAnswer.objects.filter(word="PLANT").delete()

        editor.post(self.ADD, {"word": "plant", "in_use": "on"})

        assert PoolAnswer.objects.get(language="en", word="PLANT").in_use

    @pytest.mark.parametrize(
        ("word", "reason"),
        [
            ("north", "already exists"),
            ("hours", "plural"),
            ("quote", "No fair grid"),
            ("a1", "five"),
        ],
    )
    def test_word_that_could_never_be_used_is_refused(self, editor, word, reason):
        assert reason in editor.post(self.ADD, {"word": word}).text

    def test_editor_retires_words_and_edits_the_blocklist(self, editor):
        chosen = PoolAnswer.objects.get(language="en", word="NORTH")
        fields = {"action": "retire", "_selected_action": chosen.pk}

        editor.post(reverse("admin:puzzles_poolanswer_changelist"), fields)
        editor.post(
            reverse("admin:words_blockedword_add"),
            {"language": "en", "word": "plant", "blocked": "on"},
        )

        assert PoolAnswer.objects.get(in_use=False) == chosen
        assert BlockedWord.objects.get().word == "PLANT"
