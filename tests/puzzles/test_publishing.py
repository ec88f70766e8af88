import logging
import random
from datetime import UTC, date, datetime, timedelta

import pytest

from puzzles import tasks
from puzzles.models import AnswerSighting, PoolAnswer, Puzzle
from puzzles.queries.lexicons import current_standard
from puzzles.rules.fairness import check_puzzle
from puzzles.rules.languages import ENGLISH, LANGUAGES
from puzzles.services import publishing
from puzzles.services.installation import install
from puzzles.services.publishing import fill_gaps, keep_up
from tests.editions import change_words
from tests.puzzles.curating import NOW, TODAY, calendar, day, schedule
from tests.puzzles.playing import play
from tests.racing import race
from words.models import BlockedWord
from words.queries.editions import current_edition
from wordsite.celery import app
from wordsite.processes import startup


@pytest.fixture(autouse=True)
def _at_noon(travel):
    travel(NOW)


@pytest.fixture
def short_horizon(monkeypatch):
    monkeypatch.setattr(publishing, "DAYS_SCHEDULED", 3)


def published():
    return set(Puzzle.objects.playable().values_list("date", flat=True))


def test_sweep_keeps_two_weeks_of_fair_puzzles_with_different_answers():
    tasks.publish()

    for language in LANGUAGES.values():
        puzzles = Puzzle.objects.of(language).order_by("date")
        # At noon in Greenwich, tomorrow has already begun in Kiribati.
        assert [puzzle.date for puzzle in puzzles] == [day(n) for n in range(16)]
        assert len({puzzle.answer for puzzle in puzzles}) == 16
        lexicon = current_standard(language).lexicon
        assert all(f.passed for puzzle in puzzles for f in check_puzzle(puzzle.start, lexicon))


def test_beat_sends_the_sweep_each_minute():
    assert app.conf.beat_schedule[tasks.publish.name]["schedule"] == timedelta(minutes=1)


@pytest.mark.usefixtures("short_horizon")
class TestPublishing:
    def test_second_sweep_changes_nothing_and_is_cheap(self, django_assert_max_num_queries):
        keep_up(ENGLISH)
        before = list(Puzzle.objects.values())

        with django_assert_max_num_queries(9):
            keep_up(ENGLISH)

        assert list(Puzzle.objects.values()) == before

    def test_each_date_is_published_before_it_begins_anywhere_and_no_sooner_than_needed(
        self, travel
    ):
        for hours in range(0, 49, 6):
            travel(NOW + timedelta(hours=hours))
            keep_up(ENGLISH)

        assert set(Puzzle.objects.on_time().values_list("date", flat=True)) == {day(2), day(3)}
        assert published() == {day(0), day(1), day(2), day(3)}

    def test_start_up_publishes_today_for_every_time_zone(self, travel, monkeypatch):
        travel(datetime(2027, 6, 10, 11, tzinfo=UTC))  # three dates are today somewhere
        monkeypatch.setattr(startup, "call_command", lambda *args, **options: None)

        startup._prepare_database()

        assert published() == {date(2027, 6, 9), date(2027, 6, 10), date(2027, 6, 11)}

    def test_puzzle_scheduled_for_a_day_when_the_site_was_off_joins_the_archive(self, travel):
        schedule(day(5))
        travel(timedelta(days=30))

        keep_up(ENGLISH)

        assert day(5) in published()
        assert not Puzzle.objects.on_time().filter(date=day(5)).exists()

    def test_editors_choice_is_kept_even_if_it_breaks_a_soft_rule(self):
        schedule(day(1), "CHESS", "ACEFGHIKLNORSTYS")

        keep_up(ENGLISH)

        assert calendar()[day(1)] == "CHESS"
        assert day(1) in published()

    def test_seeding_pythons_generator_does_not_repeat_the_puzzles(self):
        def grids():
            random.seed(1)
            Puzzle.objects.all().delete()
            keep_up(ENGLISH)
            return set(Puzzle.objects.values_list("grid", flat=True))

        assert not grids() & grids()

    def test_date_that_fails_does_not_stop_the_others(self, monkeypatch):
        draw = publishing.draw

        def fail_today(when, standard):
            if when == TODAY:
                raise RuntimeError
            return draw(when, standard)

        monkeypatch.setattr(publishing, "draw", fail_today)

        keep_up(ENGLISH)

        assert set(calendar()) == {day(n) for n in range(1, 5)}

    @pytest.mark.django_db(transaction=True)
    def test_sweeps_at_once_give_each_date_one_puzzle_and_no_answer_twice(self, caplog):
        words = ["NORTH", "PLANT", "STORM", "CHAIR", "BREAD"]
        PoolAnswer.objects.exclude(word__in=words).update(in_use=False)

        race(*[lambda: keep_up(ENGLISH)] * 3)

        assert sorted(calendar().values()) == sorted(words)
        assert not caplog.records


class TestRepeats:
    @pytest.fixture(autouse=True)
    def _one_answer(self):
        PoolAnswer.objects.exclude(word="NORTH").update(in_use=False)

    @pytest.mark.parametrize("other", [day(-730), day(730), None])
    def test_answer_used_within_two_years_or_in_a_draft_is_not_generated(self, other, caplog):
        schedule(other, "NORTH")

        assert fill_gaps(ENGLISH, [TODAY]) == [TODAY]
        assert "Add words to the answer pool" in caplog.text

    def test_answer_comes_back_after_two_years(self):
        schedule(day(-732), "NORTH")

        assert fill_gaps(ENGLISH, [TODAY]) == []
        assert calendar()[TODAY] == "NORTH"

    def test_blocked_answer_in_the_pool_is_passed_over(self):
        BlockedWord.objects.create(word="NORTH")

        assert fill_gaps(ENGLISH, [TODAY]) == [TODAY]

    def test_upgrade_does_not_bring_retired_answers_back(self):
        install(Puzzle._meta.app_config)

        assert [answer.word for answer in PoolAnswer.objects.filter(in_use=True)] == ["NORTH"]


@pytest.mark.usefixtures("short_horizon")
class TestCheckingAgain:
    def test_generated_puzzle_is_replaced_when_its_answer_is_blocked(self, alice, caplog):
        caplog.set_level(logging.DEBUG)
        keep_up(ENGLISH)
        old = Puzzle.objects.get(date=day(1))
        AnswerSighting.objects.create(puzzle=old, player=alice)
        others = {when: answer for when, answer in calendar().items() if when != old.date}
        BlockedWord.objects.create(word=old.answer)

        keep_up(ENGLISH)

        new = Puzzle.objects.get(date=day(1))
        assert new.answer != old.answer
        assert new.published_at == old.published_at
        assert not new.sightings.exists()
        assert others.items() <= calendar().items()
        assert str(day(1)) in caplog.text
        assert not any(secret in caplog.text for secret in (old.answer, new.answer, new.grid))

    def test_generated_puzzle_is_replaced_when_its_answer_is_retired(self):
        keep_up(ENGLISH)
        old = calendar()[day(3)]
        PoolAnswer.objects.filter(word=old).update(in_use=False)

        keep_up(ENGLISH)

        assert calendar()[day(3)] != old

    @pytest.mark.parametrize(("offset", "kept"), [(-728, False), (734, False), (735, True)])
    def test_generated_puzzle_gives_way_when_an_editor_takes_its_answer(self, offset, kept):
        schedule(day(3), chosen_by_editor=False)
        schedule(day(offset))

        keep_up(ENGLISH)

        assert calendar()[day(offset)] == "NORTH"
        assert (calendar()[day(3)] == "NORTH") is kept

    def test_editors_puzzle_becomes_a_draft_when_its_answer_leaves_the_dictionary(self, alice):
        AnswerSighting.objects.create(puzzle=schedule(day(3)), player=alice)
        change_words("en-intl", remove=["NORTH"])

        keep_up(ENGLISH)

        draft = Puzzle.objects.get(date=None)
        assert (draft.answer, draft.broken_rule) == ("NORTH", "is_word")
        assert AnswerSighting.objects.get().puzzle == draft
        assert calendar()[day(3)] != "NORTH"

    def test_sound_puzzle_moves_to_the_new_edition(self):
        puzzle = schedule(day(3))
        change_words("en-intl", add=["ZYGLE"])

        keep_up(ENGLISH)

        puzzle.refresh_from_db()
        assert (puzzle.answer, puzzle.edition) == ("NORTH", current_edition("en-intl"))

    def test_begun_puzzle_is_only_flagged(self, alice):
        puzzle = schedule(TODAY)
        keep_up(ENGLISH)
        play(alice, "FANCY +N")
        edition = puzzle.edition
        change_words("en-intl", remove=["NORTH"])

        keep_up(ENGLISH)

        puzzle.refresh_from_db()
        assert (puzzle.answer, puzzle.edition, puzzle.broken_rule) == ("NORTH", edition, "is_word")

    def test_bad_puzzle_is_not_published_even_with_nothing_to_replace_it(self):
        schedule(day(1))
        BlockedWord.objects.create(word="NORTH")
        PoolAnswer.objects.update(in_use=False)

        keep_up(ENGLISH)

        assert calendar() == {}
