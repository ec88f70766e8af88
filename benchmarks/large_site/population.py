"""Fills a database by copying, in SQL, games and attempts that were really played.

The regulars, who are the ones to sign in, have the same friends and history at any size. Everyone
else shares the remaining moves, and one in a hundred of them plays in a league of their own.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import count, cycle, islice
from random import Random

from django.contrib.sessions.models import Session
from django.db import connection, models, transaction
from django.utils import timezone

from benchmarks.large_site import originals
from benchmarks.large_site.dealing import new_league, new_scripts
from benchmarks.large_site.servers import run_sql
from benchmarks.large_site.tables import Person, Script, Table
from competitions.models import Competition, Place
from competitions.services import seasons
from games.models import Game, Move, RatingChange, Seat
from players.models import Notice, Player
from puzzles.models import Attempt, AttemptStep, Puzzle, Record
from puzzles.queries.visitors import Visitor
from puzzles.rules.languages import ENGLISH
from puzzles.services import attempts, publishing
from puzzles.services.records import refresh_record
from puzzles.services.tallies import recount

_DAYS = 14
_RUNNING, _FINISHED = 8, 12  # each regular's games, beside those of the league
_OF_EACH_SORT = 2  # a table's league games, its live ones, and those of its own that go by the API
_FRIENDS, _OTHERS_FRIENDS = 20, 4
_FIRST_COPY = 100_000  # above every original's id


@dataclass(frozen=True)
class Originals:
    running: list[Game]
    finished: list[Game]
    attempts: list[Attempt]  # today's and each earlier day's, each by a player of its own
    regulars: list[Player]
    tables: list[Table]
    games: list[tuple[int, int, int]]  # the regulars': an original's id, and two players'


def play_originals(tables: int) -> Originals:
    authors, seeds = originals.new_players("author", 2), list(originals.transcripts())
    finished = [originals.played_game(authors, seed, None) for seed in seeds]
    running = [originals.played_game(authors, seed, 2 + n % 12) for n, seed in enumerate(seeds)]
    regulars = originals.new_players("regular", 2 * tables)
    league = _start_league("Regulars", regulars)
    browsers = {player.pk: originals.signed_in(player) for player in regulars}
    in_league = _league_scripts(browsers)
    live = new_scripts("live", _OF_EACH_SORT * tables, live=True)
    made = Originals(running, finished, _win_each_day(), regulars, [], [])

    random = Random(1)
    for first, second in zip(regulars[::2], regulars[1::2], strict=True):
        people = browsers[first.pk], browsers[second.pk]
        programs = originals.with_token(first), originals.with_token(second)
        own = []
        for number, game in enumerate(random.sample(running, _RUNNING)):
            plays = originals.transcripts()[bytes(game.seed)]
            players = programs if number < _OF_EACH_SORT else people
            own.append(Script(_FIRST_COPY + len(made.games), players, plays, game.step))
            made.games.append((game.pk, first.pk, second.pk))
        games = {
            "ordinary": own[_OF_EACH_SORT:],
            "league": list(islice(in_league, _OF_EACH_SORT)),
            "live": [live.pop() for _ in range(_OF_EACH_SORT)],
            "api": own[:_OF_EACH_SORT],
        }
        division = Place.objects.get(player=first).division_id
        table = Table(people, programs[0], league.pk, division, games)
        for person in people:
            table.wordif += originals.wordif_requests(person, made.attempts[0].date)
        made.tables.append(table)
    for _ in range(_FINISHED):
        order = random.sample(regulars, len(regulars))
        for first, second in zip(order[::2], order[1::2], strict=True):
            made.games.append((random.choice(finished).pk, first.pk, second.pk))
    return made


def _start_league(name: str, entrants: Sequence[Player]) -> Competition:
    league = new_league(name, entrants, starts_at=timezone.now() - timedelta(days=1))
    for _step in seasons.steps(league):
        pass
    if not league.seasons.exists():
        raise RuntimeError(f"The league of {len(entrants)} players did not start.")
    Notice.objects.exclude(due_at=None).update(due_at=None, outcome=Notice.Outcome.UNWANTED)
    return league


def _league_scripts(people: dict[int, Person]) -> Iterator[Script]:
    """From all the divisions. A season deals its own games, so their plays are found only now."""
    for game in Game.objects.exclude(pairing=None).order_by("?").with_seats():
        if plays := originals.top_plays(game.state()):
            first, second = (people[seat.player_id] for seat in game.pair)
            yield Script(game.pk, (first, second), plays, 0, "league_")


def _win_each_day() -> list[Attempt]:
    now = timezone.now()
    days = [now.date() - timedelta(ago) for ago in range(_DAYS + 1)]
    publishing.fill_gaps(ENGLISH, days)
    Puzzle.objects.update(published_at=now - timedelta(_DAYS + 2))
    won = []
    for day, player in zip(days, originals.new_players("solver", len(days)), strict=True):
        grid, steps = originals.winning_steps(day)
        for number, step in enumerate(steps):
            attempt = attempts.play(ENGLISH, Visitor(player), day, step, number=number, grid=grid)
        Attempt.objects.filter(pk=attempt.pk).update(counts=True)  # as if played on its day
        refresh_record(ENGLISH, player.pk)
        won.append(attempt)
    return won


def fill(made: Originals, players: int, moves: int) -> None:
    """Add copies until there are at least so many players and Wordfeud moves."""
    others = range(_FIRST_COPY, _FIRST_COPY + max(players - Player.objects.count(), 10))
    regulars = range(made.regulars[0].pk, made.regulars[-1].pk + 1)
    with transaction.atomic():
        run_sql("SET LOCAL session_replication_role = replica")  # skips foreign key checks
        run_sql("SET LOCAL work_mem = '256MB'")
        _copy_players(made, others)
        _befriend(regulars, _FRIENDS)
        _befriend(others, _OTHERS_FRIENDS)
        _copy_games([*made.games, *_other_games(made, others, moves)])
        _copy_attempts(made, regulars, others)
        for model in (Player, Game, Attempt):
            table = model._meta.db_table
            run_sql(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")
    run_sql("ANALYZE")
    _start_league("Others", list(Player.objects.filter(pk__in=others[: 8 + len(others) // 100])))
    run_sql("VACUUM ANALYZE")
    for pk in regulars:
        refresh_record(ENGLISH, pk)
    recount(ENGLISH)
    run_sql("CHECKPOINT")


def _copy_players(made: Originals, ids: range) -> None:
    _plan((made.regulars[0].pk, pk, 0) for pk in ids)
    _copy(Player, "id = original", id="first", username="'player' || first")
    session = made.tables[0].people[0].session
    _copy(Session, f"session_key = '{session}'", session_key="md5(random()::text)")
    run_sql("INSERT INTO players_change (topic, count) SELECT 'player:' || first, 1 FROM plan")


def _befriend(ids: range, friends: int) -> None:
    reach = min(friends, len(ids) - 1) // 2
    run_sql(f"""
        INSERT INTO players_friendship (player_id, friend_id, since)
        SELECT {ids.start} + n, {ids.start} + (n + gap + {len(ids)}) % {len(ids)}, now()
        FROM generate_series(0, {len(ids) - 1}) n, generate_series(-{reach}, {reach}) gap
        WHERE gap <> 0
    """)


def _other_games(made: Originals, ids: range, moves: int) -> Iterator[tuple[int, int, int]]:
    """A third of them are still running."""
    steps = {game.pk: game.step for game in made.running + made.finished}
    moves -= sum(steps.values()) + sum(steps[original] for original, *_ in made.games)
    random, choices = Random(2), made.running + 2 * made.finished
    while moves > 0:
        game, (first, second) = random.choice(choices), random.sample(ids, 2)
        moves -= game.step
        yield game.pk, first, second


def _copy_games(games: Sequence[tuple[int, int, int]]) -> None:
    _plan(games)
    _copy(Game, "id = original", id="copy")
    seated = "CASE number WHEN 0 THEN first ELSE second END"
    _copy(Seat, "game_id = original", game_id="copy", player_id=seated)
    # Moves of many games lie mixed on the disk, as they would after real play.
    _copy(Move, "game_id = original ORDER BY copy / 2000, step", game_id="copy")
    either = "CASE player_id % 2 WHEN 0 THEN first ELSE second END"
    _copy(RatingChange, "game_id = original", game_id="copy", player_id=either)
    run_sql(f"""
        INSERT INTO games_rating (player_id, language, mu, sigma, wins, losses, draws)
        SELECT player_id, 'en', 1400 + player_id % 200, 100, count(*) FILTER (WHERE result = 'won'),
            count(*) FILTER (WHERE result = 'lost'), count(*) FILTER (WHERE result = 'drawn')
        FROM games_seat WHERE result <> '' AND game_id >= {_FIRST_COPY} GROUP BY player_id
    """)
    _copy(
        Notice,
        "(about->>'game')::int = original AND original IN"
        " (SELECT id FROM games_game WHERE ended_at IS NULL)",
        player_id=either,
        key="copy || ':' || (about->>'step') || ':0'",
        about="jsonb_set(about, '{game}', to_jsonb(copy))",
    )


def _copy_attempts(made: Originals, regulars: range, others: range) -> None:
    """Each of the others has won on one day, and the regulars on every day but today."""
    once = [(won.pk, pk, won.player_id or 0) for pk, won in zip(others, cycle(made.attempts))]
    _plan([*once, *((won.pk, pk, 0) for won in made.attempts[1:] for pk in regulars)])
    _copy(Attempt, "id = original", id="copy", player_id="first")
    _copy(AttemptStep, "attempt_id = original", attempt_id="copy")
    _copy(Record, "player_id = second", player_id="first")


def _plan(rows: Iterable[tuple[int, int, int]]) -> None:
    """Say what `_copy` is to make: each row is an original's id and two players'."""
    run_sql("DROP TABLE IF EXISTS plan")
    run_sql("CREATE TEMP TABLE plan (copy int, original int, first int, second int)")
    with connection.cursor() as cursor, cursor.copy("COPY plan FROM STDIN") as copy:
        for number, row in zip(count(_FIRST_COPY), rows):
            copy.write_row((number, *row))
    run_sql("ANALYZE plan")


def _copy(model: type[models.Model], match: str, **changed: str) -> None:
    """Copy the rows that `match` each row of the plan, with some columns changed."""
    columns = [field.column for field in model._meta.concrete_fields if field.column != "id"]
    values = {f'"{column}"': f'"{column}"' for column in columns}
    values |= {f'"{column}"': value for column, value in changed.items()}
    table = model._meta.db_table
    run_sql(f"ANALYZE {table}")
    run_sql(
        f"INSERT INTO {table} ({', '.join(values)})"
        f" SELECT {', '.join(values.values())} FROM plan JOIN {table} ON {match}"
    )
