"""How a 200-friend leaderboard slows down as attempts pile up. It needs Django, on PostgreSQL.

The same 2,000 players have played for 50 days in one database and 500 in another. So each friend's
own history grows tenfold, which is harder on a leaderboard than ten times as many strangers.
"""

import statistics
import time
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta

from django.db import connection
from django.test import Client

from core.paging import ROWS
from players.models import Friendship, Player
from puzzles.models import Attempt, Puzzle
from puzzles.rules.attempt import Do, Step, replay
from puzzles.rules.languages import ENGLISH
from puzzles.services.records import refresh_record
from words.queries.editions import current_edition

_PLAYERS, _FRIENDS = 2000, 200
_DAYS = {"small": 50, "large": 500}
_PERIODS = ("day", "week", "month", "all")
_ROUNDS, _REQUESTS = 5, 4
# On this grid the first three win and the last loses.
_GRID, _ANSWER = "ACEFGHIKLNORSTYZ", "NORTH"
_GAMES = ["FANCY COZY CRAZY HEFTY HAZY", "FANCY HOSE CRY FIT HAZY", "AN GO ARE AT HE", "LAZY FAKE"]


def leaderboard_figures() -> dict[str, float]:
    """The page's median time for each period at both sizes, and the worst ratio."""
    players = Player.objects.bulk_create(
        Player(username=f"player{n}", time_zone="UTC") for n in range(_PLAYERS)
    )
    viewer, *friends = players[:: _PLAYERS // (_FRIENDS + 1)][: _FRIENDS + 1]
    Friendship.objects.bulk_create(Friendship(player=viewer, friend=friend) for friend in friends)
    client = Client()
    client.force_login(viewer)

    empty = connection.settings_dict["NAME"]
    for name, days in _DAYS.items():
        _use("template1")
        _run(f'CREATE DATABASE {name} TEMPLATE "{empty}"')
        _use(name)
        _fill(days)
        for player in (viewer, *friends):
            refresh_record(ENGLISH, player.pk)
        _run("VACUUM ANALYZE")
        assert Attempt.objects.count() == _PLAYERS * days

    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for name in list(_DAYS) * _ROUNDS:  # in turn, so that both meet the same noise
        _use(name)
        for period in _PERIODS:
            times[period, name] += [_time(client, period) for _ in range(_REQUESTS + 1)][1:]
    ms = {key: 1000 * statistics.median(values) for key, values in times.items()}
    growth = max(ms[period, "large"] / ms[period, "small"] for period in _PERIODS)
    figures = {f"leaderboard_{period}_{name}_ms": value for (period, name), value in ms.items()}
    return figures | {"leaderboard_growth": growth}


def _time(client: Client, period: str) -> float:
    started = time.perf_counter()
    page = client.get("/leaderboard/", {"period": period})
    seconds = time.perf_counter() - started
    assert page.content.count(b'class="wordif-points"') in (ROWS, ROWS + 1)
    return seconds


def _use(database: str) -> None:
    connection.close()
    connection.settings_dict["NAME"] = database


def _run(sql: str, *parameters: object) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters or None)  # type: ignore[arg-type]


def _fill(days: int) -> None:
    """Everyone plays every day, in order of date, as a real table would fill."""
    now, edition = datetime.now(UTC), current_edition("en-intl")
    for ago in reversed(range(days)):
        day = now.date() - timedelta(ago)
        puzzle = Puzzle.objects.create(
            date=day,
            grid=_GRID,
            answer=_ANSWER,
            edition=edition,
            published_at=now - timedelta(ago + 2),
        )
        for number, words in enumerate(_GAMES):
            _insert(puzzle, day, words.split(), number, now)


def _insert(puzzle: Puzzle, day: date, words: list[str], share: int, now: datetime) -> None:
    """This game for a quarter of the players. The leaderboard reads no steps, so none are kept."""
    steps = []
    for word, letter in zip(words, _ANSWER, strict=False):
        steps += [Step(Do.WORD, word), *([Step(Do.COLLECT, letter)] if letter in word else [])]
    attempt = Attempt(
        puzzle=puzzle,
        date=day,
        counts=True,
        started_at=now,
        step_count=len(steps),
        **Attempt.columns_for(replay(puzzle.start, steps)),
    )
    columns = {
        field.attname: field.get_db_prep_save(getattr(attempt, field.attname), connection)
        for field in Attempt._meta.concrete_fields
        if field.name not in ("id", "player")
    }
    _run(
        f"INSERT INTO {Attempt._meta.db_table} (player_id, {', '.join(columns)})"
        f" SELECT id{', %s' * len(columns)} FROM {Player._meta.db_table}"
        " WHERE username LIKE 'player%%' AND abs(hashtext(id || %s)) %% %s = %s",
        *columns.values(),
        str(day),
        len(_GAMES),
        share,
    )
