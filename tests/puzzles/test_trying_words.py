"""Whatever an editor does with a word either says nothing of a hidden answer, or costs the rank."""

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from puzzles.models import AnswerSighting, PoolAnswer, Puzzle
from puzzles.rules.languages import ENGLISH
from puzzles.services import publishing
from tests.commands import run
from tests.puzzles.curating import NOW, TODAY, calendar, day, make_editor, schedule
from tests.puzzles.notation import GRID, WIN
from tests.puzzles.playing import play, publish
from words.models import BlockedWord, Proposal

RIGHT, WRONG, UNSPELLABLE = "NORTH", "STORY", "PLANT"


@pytest.fixture
def editor(travel, alice, client_for, monkeypatch):
    travel(NOW)
    monkeypatch.setattr(publishing, "DAYS_SCHEDULED", 0)
    return client_for(make_editor(alice))


def url(name, *puzzle):
    return reverse(f"admin:puzzles_puzzle_{name}", args=[one.pk for one in puzzle])


def act(client, model, action, row):
    fields = {"action": action, "_selected_action": row.pk}
    return client.post(reverse(f"admin:{model}_changelist"), fields, follow=True)


def retire(client, word):
    return act(
        client, "puzzles_poolanswer", "retire", PoolAnswer.objects.get(language="en", word=word)
    )


def untick(client, word):
    pk = PoolAnswer.objects.get(language="en", word=word).pk
    return client.post(reverse("admin:puzzles_poolanswer_change", args=[pk]), follow=True)


def block(client, word):
    fields = {"language": "en", "word": word.lower(), "blocked": "on"}
    return client.post(reverse("admin:words_blockedword_add"), fields, follow=True)


def remove(client, word, code="en-intl"):
    client.post(reverse("words:report"), {"word": word, "dictionary": code})
    return act(client, "words_proposal", "accept", Proposal.objects.get(word=word))


def remove_american(client, word):
    return remove(client, word, "en-us")


def plan(client, word):
    return client.post(url("add"), {"date": day(40), "answer": word, "save": ""}, follow=True)


def schedule_draft(client, word):
    client.post(url("add"), {"answer": word, "save": ""})
    return client.post(url("move", Puzzle.objects.get(date=None)), {"date": day(40)}, follow=True)


def upload(client, text, **fields):
    file = SimpleUploadedFile("puzzles.csv", text.encode())
    return client.post(url("import"), {"file": file, **fields}, follow=True)


def import_elsewhere(client, word):
    return upload(client, f"{day(40)},{word}")


def import_refused(client, word):
    return upload(client, f"{TODAY},{word}\nnever,PLANT")


TRIES = [retire, untick, block, remove, remove_american, plan, schedule_draft, import_elsewhere]


@pytest.mark.parametrize("attempt", [*TRIES, import_refused])
@pytest.mark.parametrize(("word", "unranked"), [(RIGHT, True), (WRONG, True), (UNSPELLABLE, False)])
def test_word_that_the_tiles_can_spell_costs_the_rank_right_or_wrong(
    editor, alice, bob, attempt, word, unranked
):
    puzzle = publish(TODAY)
    play(make_editor(bob), "FANCY +N")

    attempt(editor, word)

    assert play(alice, WIN).unranked is unranked
    assert not play(bob, "COZY").unranked
    assert "The answer is covered" in editor.get(url("change", puzzle)).text


def test_editor_is_told_of_the_lost_rank_and_can_still_uncover_the_answer(editor):
    puzzle = publish(TODAY)

    assert "so you are unranked on it" in retire(editor, WRONG).text
    assert "You are unranked" in editor.get(url("changelist")).text
    assert RIGHT in editor.post(url("uncover_one", puzzle), follow=True).text
    block(editor, WRONG)
    assert puzzle.sightings.get().shown


def test_checking_a_word_tells_nothing_and_costs_nothing(editor):
    publish(TODAY)

    def repeats(word):
        reply = editor.post(url("add"), {"answer": word, "grid": GRID, "check": ""})
        return [
            c for c in reply.context["preview"].checks if "again" in c.text or "for M" in c.text
        ]

    assert repeats(RIGHT) == repeats(WRONG) != []
    assert not AnswerSighting.objects.exists()


def test_checking_a_word_warns_of_a_past_puzzle_with_it(editor):
    publish(day(-9))

    assert "also the answer for 1 March" in editor.post(url("add"), {"answer": RIGHT}).text


@pytest.mark.parametrize("hidden", [RIGHT, WRONG])
def test_count_of_unused_answers_and_suggestions_ignore_hidden_answers(editor, hidden):
    publish(TODAY, answer=hidden)
    PoolAnswer.objects.exclude(word=RIGHT).update(in_use=False)

    assert editor.get(url("changelist")).context["answers_left"] == 0
    assert editor.post(url("add"), {"suggest": ""}).context["preview"].answer == RIGHT


def test_covered_page_does_not_show_that_another_editor_blocked_its_answer(editor):
    puzzle = publish(TODAY)
    BlockedWord.objects.create(word=RIGHT)

    assert "cannot be published" not in editor.get(url("change", puzzle)).text


def test_notice_of_a_failed_check_counts_for_every_editor_but_no_player(editor, alice, bob):
    publish(TODAY)
    play(bob, "FANCY")
    BlockedWord.objects.create(word=RIGHT)

    publishing.keep_up(ENGLISH)

    assert [(s.player, s.shown) for s in AnswerSighting.objects.all()] == [(alice, False)]


def test_refusal_to_schedule_a_covered_draft_counts_as_seeing_it(editor, alice):
    draft = schedule(None)
    BlockedWord.objects.create(word=RIGHT)

    assert "blocklist" in editor.post(url("move", draft), {"date": day(3)}, follow=True).text
    assert draft.sightings.get().player == alice


def test_puzzle_drawn_from_a_pool_cut_down_to_one_word_counts_as_seen(editor, alice):
    puzzle = publish(TODAY)
    PoolAnswer.objects.exclude(word=UNSPELLABLE).update(in_use=False)

    editor.post(url("replace", puzzle))

    assert (calendar(), puzzle.sightings.get().player) == ({TODAY: UNSPELLABLE}, alice)


def test_word_put_back_into_an_empty_pool_counts_as_tried(editor, alice):
    publish(TODAY)
    PoolAnswer.objects.update(in_use=False)

    act(editor, "puzzles_poolanswer", "restore", PoolAnswer.objects.get(language="en", word=WRONG))

    assert play(alice, WIN).unranked


class TestCommands:
    @pytest.fixture(autouse=True)
    def _today(self, editor):
        publish(TODAY)

    def test_export_by_nobody_counts_for_every_editor_and_no_player(self, alice, bob, capsys):
        assert RIGHT in run("export_puzzles")

        assert (play(alice, WIN).unranked, play(bob, WIN).unranked) == (True, False)
        assert "--editor" in capsys.readouterr().err

    def test_naming_an_editor_spares_the_others(self, alice, bob):
        run("export_puzzles", "--editor", make_editor(bob).username)

        assert not play(alice, WIN).unranked

    def test_refused_import_by_nobody_counts_for_every_editor(self, alice, tmp_path):
        (tmp_path / "guess.csv").write_text(f"{TODAY},{WRONG}\nnever,PLANT")

        with pytest.raises(CommandError):
            run("import_puzzles", tmp_path / "guess.csv")

        assert play(alice, WIN).unranked

    def test_loading_a_list_without_the_answer_counts_and_says_so(self, alice, tmp_path, capsys):
        (tmp_path / "list.txt").write_text("cat\ndog\nplant\n")

        run("load_dictionary", "en-intl", tmp_path / "list.txt", "--tiles", "en")

        assert AnswerSighting.objects.get().player == alice
        assert "10 March 2027" in capsys.readouterr().err
        assert "Loaded 3 words" in LogEntry.objects.get(object_id="en-intl").change_message


class TestMessages:
    @pytest.mark.parametrize("take_away", [block, remove])
    def test_removing_a_word_names_the_date_whose_puzzle_goes_with_it(self, editor, take_away):
        schedule(day(3))

        assert "planned puzzle off these dates: 13 March 2027" in take_away(editor, RIGHT).text
        publishing.keep_up(ENGLISH)

        page = editor.get(url("changelist")).text
        assert "The puzzle planned for 13 March 2027 was taken off the calendar" in page
        assert RIGHT not in page

    def test_retiring_a_word_takes_only_a_generated_puzzle(self, editor):
        schedule(day(3), chosen_by_editor=False), schedule(day(900))

        assert "within a minute: 13 March 2027." in retire(editor, RIGHT).text

    @pytest.mark.parametrize(("name", "fields"), [("replace", {}), ("move", {"to_drafts": ""})])
    def test_message_names_the_draft_that_a_puzzle_became(self, editor, name, fields):
        page = editor.post(url(name, schedule(day(3))), fields, follow=True).text

        assert f"planned for 13 March 2027 is now {Puzzle.objects.get(date=None)}." in page

    def test_deleting_says_what_became_of_the_date(self, editor):
        page = editor.post(url("delete", publish(TODAY)), follow=True).text

        assert "10 March 2027 was deleted, and a generated one has taken its place" in page


class TestHistory:
    def history(self, editor, when):
        return editor.get(url("history", Puzzle.objects.get(date=when))).text

    def test_upload_over_a_puzzle_says_who_did_it_there_and_on_the_draft(self, editor):
        schedule(day(3))

        upload(editor, f"{day(3)},PLANT\n{day(4)},CHAIR", replace="")

        assert "Imported over the puzzle that was here." in self.history(editor, day(3))
        assert "Imported." in self.history(editor, day(4))
        assert "Taken off the calendar" in self.history(editor, None)
        assert {entry.user.username for entry in LogEntry.objects.all()} == {"alice"}

    def test_command_by_nobody_names_the_system_user(self, editor, tmp_path, monkeypatch):
        monkeypatch.setenv("SUDO_USER", "carol")
        schedule(day(3), chosen_by_editor=False)
        (tmp_path / "new.csv").write_text(f"{day(3)},PLANT")

        run("import_puzzles", tmp_path / "new.csv")
        run("schedule_puzzles", "--days", 0)

        assert "was here. System user: carol." in self.history(editor, day(3))
        assert "schedule_puzzles. System user: carol." in self.history(editor, TODAY)
        assert not LogEntry.objects.filter(user__is_active=True).exists()

    def test_replacement_by_the_sweep_is_recorded_without_its_reason(self, editor):
        schedule(day(3), chosen_by_editor=False)
        BlockedWord.objects.create(word=RIGHT)

        publishing.keep_up(ENGLISH)

        assert "Replaced, because it no longer passed its checks." in self.history(editor, day(3))

    def test_bulk_actions_on_words_are_recorded(self, editor, alice):
        retire(editor, WRONG), remove(editor, UNSPELLABLE)

        assert set(alice.logentry_set.values_list("content_type__model", "change_message")) == {
            ("poolanswer", "Retired."),
            ("proposal", "Accepted."),
            ("dictionary", "New edition. Words added: 0. Removed: 1."),
        }
