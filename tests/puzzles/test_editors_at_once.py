"""Changes are prepared before the lock, so each must notice what happened in between."""

from functools import partial

import pytest
from django.urls import reverse

from puzzles.curation import editing
from puzzles.curation.proposals import propose
from puzzles.models import PoolAnswer, Puzzle
from puzzles.queries.lexicons import current_standard
from puzzles.rules.languages import ENGLISH
from puzzles.services import publishing
from tests.puzzles.curating import NOW, TODAY, calendar, day, make_editor, schedule
from tests.puzzles.notation import GRID
from tests.puzzles.playing import play, publish
from tests.racing import race
from words.models import BlockedWord


@pytest.fixture(autouse=True)
def _at_noon(travel):
    travel(NOW)


@pytest.fixture
def meanwhile(monkeypatch):
    """Makes something happen once, just after `module` has called `name`."""

    def arrange(module, name, happening):
        real = getattr(module, name)

        def interrupted(*arguments):
            monkeypatch.setattr(module, name, real)
            result = real(*arguments)
            happening()
            return result

        monkeypatch.setattr(module, name, interrupted)

    return arrange


def proposal(answer):
    return propose(TODAY, answer, GRID, current_standard(ENGLISH))


@pytest.mark.parametrize("when", [day(3), None])
def test_saving_the_same_puzzle_twice_makes_one(alice, when):
    for _ in range(2):
        editing.add_puzzle(alice, when, proposal("NORTH"))

    assert Puzzle.objects.get().date == when


@pytest.mark.django_db(transaction=True)
def test_two_editors_who_take_one_date_at_once_lose_neither_puzzle(alice, bob):
    saves = [(alice, "NORTH"), (bob, "STORY")]

    race(*(partial(editing.add_puzzle, who, day(3), proposal(word)) for who, word in saves))

    assert set(Puzzle.objects.values_list("date", "taken_from")) == {(day(3), None), (None, day(3))}
    assert set(Puzzle.objects.values_list("answer", flat=True)) == {"NORTH", "STORY"}


def test_stale_form_is_refused_when_only_the_answer_has_changed(alice, bob, client_for):
    puzzle, client = schedule(day(3)), client_for(make_editor(alice))
    page = reverse("admin:puzzles_puzzle_change", args=[puzzle.pk])
    version = client.get(page).context["stored"]["version"]
    editing.change_puzzle(bob, puzzle, proposal("STORY"))

    client.post(page, {"answer": "THORN", "grid": GRID, "version": version, "save": ""})

    assert calendar() == {day(3): "STORY"}


def test_answer_that_is_taken_while_its_grid_is_drawn_is_not_used_twice(meanwhile):
    PoolAnswer.objects.exclude(word="NORTH").update(in_use=False)
    meanwhile(publishing, "draw", lambda: schedule(day(9)))

    assert publishing.fill_gaps(ENGLISH, [TODAY]) == [TODAY]


def test_puzzle_that_is_begun_while_it_is_checked_again_stays(meanwhile, bob):
    publish(TODAY)
    BlockedWord.objects.create(word="NORTH")
    meanwhile(publishing, "draw", lambda: play(bob, "FANCY"))

    publishing.keep_up(ENGLISH)

    puzzle = Puzzle.objects.get(date=TODAY)
    assert (puzzle.answer, puzzle.broken_rule) == ("NORTH", "not_blocked")


def test_move_to_a_date_that_is_filled_meanwhile_exchanges_with_that_puzzle(meanwhile, alice):
    meanwhile(editing, "draw", lambda: schedule(day(5), "STORY"))

    editing.move_puzzle(alice, schedule(day(3)), day(5))

    assert calendar() == {day(3): "STORY", day(5): "NORTH"}
