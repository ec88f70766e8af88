"""A fixed day, and short ways to set and read the calendar."""

from datetime import UTC, datetime, timedelta

from django.contrib.auth.models import Group

from puzzles.models import Puzzle
from tests.puzzles.notation import ANSWER, GRID
from words.queries.editions import current_edition

NOW = datetime(2027, 3, 10, 12, 30, tzinfo=UTC)  # a Wednesday
TODAY = NOW.date()


def day(offset):
    return TODAY + timedelta(offset)


def schedule(date, answer=ANSWER, grid=GRID, **fields):
    """An editor's puzzle, which nobody has seen. With no date it is a draft."""
    fields = {"chosen_by_editor": True, "edition": current_edition("en-intl")} | fields
    return Puzzle.objects.create(date=date, answer=answer, grid=grid, **fields)


def calendar():
    return dict(Puzzle.objects.exclude(date=None).values_list("date", "answer"))


def make_editor(player):
    player.is_staff = True
    player.save()
    player.groups.add(Group.objects.get(name="Editors"))
    return player
