from datetime import timedelta

import pytest
from django.utils import timezone

from core.refusals import Refused, Stale
from puzzles.curation import editing
from puzzles.curation.proposals import propose
from puzzles.curation.sightings import add_sightings
from puzzles.models import Attempt, Puzzle
from puzzles.queries.lexicons import current_standard
from puzzles.queries.visitors import Visitor
from puzzles.rules.attempt import Do, Step
from puzzles.rules.languages import ENGLISH
from puzzles.services import attempts
from puzzles.services.publishing import fill_gaps
from tests.puzzles.curating import NOW, TODAY, calendar, day, schedule
from tests.puzzles.notation import GRID, WIN
from tests.puzzles.playing import play, publish
from tests.racing import race
from words.models import BlockedWord


@pytest.fixture(autouse=True)
def _at_noon(travel):
    travel(NOW)


def proposal(answer="STORY", grid=GRID):
    return propose(TODAY, answer, grid, current_standard(ENGLISH))


def drafts():
    return sorted(Puzzle.objects.filter(date=None).values_list("answer", flat=True))


def test_new_puzzle_replaces_a_generated_one_and_keeps_its_time_of_publication(alice):
    old = publish(TODAY)

    outcome = editing.add_puzzle(alice, TODAY, proposal())

    assert (calendar(), drafts(), outcome.displaced) == ({TODAY: "STORY"}, [], None)
    assert outcome.puzzle.published_at == old.published_at
    assert outcome.puzzle.chosen_by_editor


def test_new_puzzle_turns_another_editors_into_a_draft(alice):
    schedule(day(5))

    draft = editing.add_puzzle(alice, day(5), proposal()).displaced

    assert (calendar(), drafts(), draft.taken_from) == ({day(5): "STORY"}, ["NORTH"], day(5))


def test_puzzle_for_an_empty_today_is_published_at_once(alice):
    editing.add_puzzle(alice, TODAY, proposal())

    assert Puzzle.objects.playable().get().date == TODAY


def test_date_that_is_over_takes_no_puzzle(alice):
    with pytest.raises(Refused, match="is over"):
        editing.add_puzzle(alice, day(-1), proposal())


def test_two_puzzles_exchange_dates_but_publication_stays_with_the_date(alice):
    today = publish(TODAY)
    later = schedule(day(5), "STORY")

    editing.move_puzzle(alice, later, TODAY)

    assert calendar() == {TODAY: "STORY", day(5): "NORTH"}
    assert Puzzle.objects.on_time().get().published_at == today.published_at
    assert Puzzle.objects.get(date=day(5)).status == "scheduled"
    assert not Puzzle.objects.filter(chosen_by_editor=False).exists()


@pytest.mark.parametrize(("by_editor", "kept"), [(True, ["NORTH"]), (False, [])])
def test_scheduling_a_draft_keeps_only_an_editors_puzzle_as_a_draft(alice, by_editor, kept):
    schedule(day(5), chosen_by_editor=by_editor)

    editing.move_puzzle(alice, schedule(None, "STORY"), day(5))

    assert (calendar(), drafts()) == ({day(5): "STORY"}, kept)


def test_draft_that_has_since_been_blocked_cannot_be_scheduled(alice):
    schedule(day(5), chosen_by_editor=False)
    draft = schedule(None, "STORY")
    BlockedWord.objects.create(word="STORY")

    with pytest.raises(Refused, match="blocklist"):
        editing.move_puzzle(alice, draft, day(5))

    assert (calendar(), drafts()) == ({day(5): "NORTH"}, ["STORY"])


@pytest.mark.parametrize(
    "take_away",
    [
        lambda alice, puzzle: editing.delete_puzzle(puzzle),
        editing.replace_unseen,
        lambda alice, puzzle: editing.move_puzzle(alice, puzzle, None),
    ],
)
def test_today_is_never_left_empty_or_made_late(alice, take_away):
    take_away(alice, publish(TODAY))

    assert Puzzle.objects.on_time().get(date=TODAY).grid != GRID


def test_begun_puzzle_cannot_be_changed_in_any_way(alice, bob):
    puzzle, other = publish(TODAY), schedule(day(5), "STORY")
    play(bob, "FANCY")

    for change in (
        lambda: editing.change_puzzle(alice, puzzle, proposal()),
        lambda: editing.add_puzzle(alice, TODAY, proposal()),
        lambda: editing.replace_unseen(alice, puzzle),
        lambda: editing.move_puzzle(alice, puzzle, day(6)),
        lambda: editing.move_puzzle(alice, other, TODAY),
        lambda: editing.delete_puzzle(puzzle),
    ):
        with pytest.raises(Refused, match="can only be withdrawn"):
            change()

    assert calendar() == {TODAY: "NORTH", day(5): "STORY"}


def test_withdrawing_keeps_attempts_and_the_date_is_not_refilled(bob):
    puzzle = publish(TODAY)
    play(bob, WIN)

    editing.withdraw_puzzle(puzzle)
    fill_gaps(ENGLISH, [TODAY])

    assert Attempt.objects.get().score == 1640
    assert Puzzle.objects.get().status == "withdrawn"
    assert not Puzzle.objects.on_time().exists()


def test_change_made_against_an_older_puzzle_is_refused(alice):
    shown = schedule(day(5))
    editing.replace_unseen(alice, shown)

    with pytest.raises(Refused, match="changed while"):
        editing.change_puzzle(alice, shown, proposal())


@pytest.mark.parametrize(
    ("before", "after", "unranked"), [("", WIN, True), ("FANCY +N", "COZY", True), (WIN, "", False)]
)
def test_editor_is_unranked_only_if_they_saw_the_answer_before_the_end(
    alice, before, after, unranked
):
    puzzle = publish(TODAY)
    play(alice, before)

    add_sightings(alice, [puzzle])

    attempt = play(alice, after)
    assert (attempt.unranked, attempt.counts) == (unranked, True)


def test_having_seen_a_replaced_answer_costs_no_rank(alice):
    puzzle = publish(TODAY)
    add_sightings(alice, [puzzle])

    editing.replace_unseen(alice, puzzle)

    assert not puzzle.sightings.exists()


def test_sighting_outlasts_another_editors_new_grid_for_the_same_answer(alice, bob):
    editing.add_puzzle(alice, TODAY, proposal("NORTH"))

    editing.add_puzzle(bob, TODAY, proposal("NORTH", GRID[::-1]))

    assert play(alice, WIN).unranked


def test_sighting_follows_a_puzzle_that_moves(alice, travel):
    puzzle = editing.add_puzzle(alice, day(9), proposal("NORTH")).puzzle
    editing.move_puzzle(alice, puzzle, day(1))
    travel(timezone.now() + timedelta(1))

    assert play(alice, WIN).unranked


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_first_word_and_a_change_at_once_let_exactly_one_through(alice, bob):
    puzzle, new = publish(TODAY), proposal("STORY", GRID[::-1])

    def first_word():
        try:
            return attempts.play(
                ENGLISH, Visitor(bob), TODAY, Step(Do.WORD, "FANCY"), number=0, grid=GRID
            )
        except Stale:
            return None

    played, changed = race(first_word, lambda: editing.change_puzzle(alice, puzzle, new))

    assert bool(played) == isinstance(changed, Refused)
    assert calendar()[TODAY] == ("NORTH" if played else "STORY")
