"""Publishes the NORTH puzzle, and plays it through the services or over HTTP."""

from datetime import UTC, date, datetime, time, timedelta

from django.urls import reverse
from django.utils import timezone

from players.services.friends import accept_request, send_request
from puzzles.models import Puzzle
from puzzles.queries.visitors import Visitor
from puzzles.rules.languages import ENGLISH
from puzzles.services import attempts
from tests.puzzles.notation import ANSWER, GRID, steps
from words.queries.editions import current_edition

MONDAY = date(2026, 11, 2)


def day(n):
    return MONDAY + timedelta(n)


def at(n, hour=12, minute=0):
    """A moment of `day(n)` in UTC."""
    return datetime.combine(day(n), time(hour, minute), UTC)


def publish(*dates, **fields):
    """One puzzle for each date, published in good time. Returns the first."""
    fields = {"answer": ANSWER, "grid": GRID, "edition": current_edition("en-intl")} | fields
    return Puzzle.objects.bulk_create(
        Puzzle(
            **{"date": d, "published_at": datetime.combine(d, time(), UTC) - timedelta(1)} | fields
        )
        for d in dates
    )[0]


def play(player, line, on=None, language=ENGLISH):
    """Continue the player's attempt at today's puzzle, or that of the date `on`."""
    visitor = Visitor(player)
    on = on or visitor.today(timezone.now())
    puzzle, attempt = attempts.find(language, visitor, on, timezone.now())
    for step in steps(line):
        number = attempt.step_count if attempt else 0
        attempt = attempts.play(language, visitor, on, step, number=number, grid=puzzle.grid)
    return attempt


def url_of(on):
    return reverse("puzzles:puzzle", args=[on])


def post(client, line, on=MONDAY):
    """Send each step as the screen's own form would. Returns the replies."""
    replies = [client.get(url_of(on))]
    for step in steps(line):
        screen = replies[-1].context["screen"]
        fields = {"number": screen.number, "grid": screen.grid, "do": step.do, "text": step.text}
        replies.append(client.post(screen.action_url, fields, headers={"HX-Request": "true"}))
    return replies[1:]


def befriend(one, other):
    send_request(other, one)
    accept_request(one, other)
