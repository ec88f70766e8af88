"""Each language's calendar is filled, watched and curated apart from the others."""

from codecs import BOM_UTF8
from random import Random

import pytest
from django.core.management import CommandError
from django.urls import reverse

from puzzles.models import AnswerSighting, PoolAnswer, Puzzle
from puzzles.queries.lexicons import current_standard
from puzzles.rules.fairness import check_answer, check_puzzle
from puzzles.rules.generator import generate
from puzzles.rules.languages import ENGLISH, LANGUAGES
from puzzles.services import publishing
from tests.commands import run
from tests.puzzles.abroad import DUTCH, PUZZLES, SWEDISH
from tests.puzzles.curating import NOW, TODAY, day, make_editor, schedule
from words.queries.editions import current_edition

CALENDAR = reverse("admin:puzzles_puzzle_changelist")


@pytest.fixture(autouse=True)
def _now(travel):
    travel(NOW)


@pytest.fixture
def editor(alice, client_for):
    return client_for(make_editor(alice))


def plan(language, on, **fields):
    edition = current_edition(language.dictionary)
    return schedule(on, language=language.code, edition=edition, **PUZZLES[language] | fields)


def unranked_in():
    return set(AnswerSighting.objects.values_list("puzzle__language", flat=True))


@pytest.mark.parametrize("language", [one for one in LANGUAGES.values() if one is not ENGLISH])
def test_a_pool_lasts_two_years_and_its_answers_make_fair_puzzles(language):
    lexicon, random = current_standard(language).lexicon, Random(1)
    assert len(set(language.answers)) == len(language.answers) >= 900
    unfit = [a for a in language.answers if not all(f.passed for f in check_answer(a, lexicon))]
    assert not unfit
    for _ in range(10):
        puzzle = generate(TODAY, random.sample(language.answers, 5), lexicon, random)
        assert len(set(puzzle.grid) & set(language.alphabet.letters)) == 16
        assert all(finding.passed for finding in check_puzzle(puzzle, lexicon))


def test_one_languages_trouble_shows_in_the_health_and_spares_the_others(client, monkeypatch):
    def health():
        report = client.get("/healthz").json()
        return report["puzzle"], report["puzzle_missing_in"]

    with monkeypatch.context() as patched:
        patched.setattr(
            publishing,
            "current_standard",
            lambda one: 1 / 0 if one is DUTCH else current_standard(one),
        )
        publishing.sweep(today_only=True)
    assert health() == ("missing", ["nl"])
    publishing.sweep(today_only=True)
    assert health() == ("ok", [])
    for puzzle in Puzzle.objects.all():
        assert puzzle.answer in puzzle.played_in.answers
        assert puzzle.edition.dictionary.language == puzzle.language


def test_an_answer_that_runs_in_one_language_is_still_free_in_another():
    PoolAnswer.objects.exclude(word="STORM").update(in_use=False)
    schedule(day(1), answer="STORM", grid="STORMAEIBCDFHKLY")
    assert publishing.fill_gaps(DUTCH, [TODAY, day(1)]) == [day(1)]
    drawn = Puzzle.objects.of(DUTCH).values_list("answer", "grid")
    before = list(drawn.all())
    publishing.keep_up(DUTCH, today_only=True)
    assert list(drawn.all()) == before


def test_the_commands_take_a_language_and_default_to_english(tmp_path):
    english = schedule(TODAY)
    file = tmp_path / "pussel.csv"
    file.write_bytes(f"datum;svar\n{TODAY};björk\n".encode("cp1252"))
    with pytest.raises(CommandError, match="not in the dictionary"):
        run("import_puzzles", file)
    assert "Added: 1" in run("import_puzzles", file, "--language", "sv")
    assert f"{TODAY},BJÖRK," in run("export_puzzles", "--language", "sv")
    assert run("export_puzzles") == f"date,answer,grid\n{TODAY},NORTH,{english.grid}\n"
    assert "1 generated, 1 already there" in run("schedule_puzzles", "--days=0", "--language=sv")
    assert Puzzle.objects.exclude(language="sv").get() == english
    with pytest.raises(CommandError, match="invalid choice: 'de'"):
        run("export_puzzles", "--language", "de")


def test_an_editor_plans_moves_and_exports_within_one_calendar(editor):
    english = [schedule(day(1)), schedule(day(2), answer="STORY")]
    add = reverse("admin:puzzles_puzzle_add") + "?language=sv"
    assert "X Y Z Å Ä Ö" in editor.post(add, {"answer": "wheat", "check": ""}).text
    editor.post(add, {"date": day(1), "answer": "björk", "save": ""})
    made = Puzzle.objects.of(SWEDISH).get(answer="BJÖRK")
    editor.post(reverse("admin:puzzles_puzzle_move", args=[made.pk]), {"date": day(2)})
    assert list(Puzzle.objects.of(ENGLISH).order_by("date")) == english
    assert Puzzle.objects.of(SWEDISH).get(pk=made.pk).date == day(2)
    assert "BJÖRK" in editor.get(CALENDAR, {"language": "sv"}).text
    assert "BJÖRK" not in editor.get(CALENDAR).text
    file = editor.post(reverse("admin:puzzles_puzzle_export") + "?language=sv", {"all": ""})
    assert file.content.startswith(BOM_UTF8)
    assert f"{day(2)},BJÖRK" in file.text
    assert "NORTH" not in file.text
    editor.post(reverse("admin:puzzles_puzzle_uncover") + "?language=sv")
    assert unranked_in() == {"sv"}
    assert editor.get(CALENDAR, {"language": "xx"}).status_code == 422


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("way", ["block", "retire"])
def test_a_word_is_a_clue_only_to_puzzles_of_its_language(editor, way, code):
    grid = "STORMAEIBDGHKLNV"
    schedule(day(1), answer="STORM", grid=grid)
    for language in PUZZLES:
        plan(language, day(1), answer="STORM", grid=grid)
    if way == "block":
        fields = {"language": code, "word": "storm", "blocked": "on"}
        editor.post(reverse("admin:words_blockedword_add"), fields)
    else:
        answer = PoolAnswer.objects.get(language=code, word="STORM")
        fields = {"action": "retire", "_selected_action": answer.pk}
        editor.post(reverse("admin:puzzles_poolanswer_changelist"), fields)
    assert unranked_in() == {code}


def test_the_pool_judges_a_new_word_by_its_language(editor):
    PoolAnswer.objects.filter(word="FRÅGA").delete()
    add = reverse("admin:puzzles_poolanswer_add")
    assert "never use" in editor.post(add, {"language": "nl", "word": "fråga"}).text
    assert "inflected" in editor.post(add, {"language": "sv", "word": "bilen"}).text
    editor.post(add, {"language": "sv", "word": "fråga", "in_use": "on"})
    assert PoolAnswer.objects.usable(SWEDISH).filter(word="FRÅGA").exists()
