"""The part of the export benchmark that runs in the site's Django shell. It answers in JSON."""

import json
from itertools import count, cycle, islice

from django.db import connection, models, transaction

from benchmarks.large_site import originals
from games.models import Game, Move, RatingChange, Seat
from players.models import Token
from players.services import tokens

_FIRST_COPY = 1000  # above every original's id


def fill(sizes: list[int]) -> None:
    """Print the token and session of a player with each number of games, copied from real ones."""
    authors = originals.new_players("author", 2)
    played = [originals.played_game(authors, seed, None).pk for seed in originals.transcripts()]
    players, ids = originals.new_players("exporter", len(sizes)), count(_FIRST_COPY)
    plan = [
        (next(ids), original, player.pk)
        for player, size in zip(players, sizes, strict=True)
        for original in islice(cycle(played), size)
    ]
    theirs = f"CASE player_id WHEN {authors[0].pk} THEN exporter ELSE player_id END"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TEMP TABLE plan (copy int, original int, exporter int)")
        cursor.executemany("INSERT INTO plan VALUES (%s, %s, %s)", plan)
        cursor.execute(_copying(Game, "id", id="copy"))
        cursor.execute(_copying(Move, "game_id", game_id="copy"))
        for model in (Seat, RatingChange):
            cursor.execute(_copying(model, "game_id", game_id="copy", player_id=theirs))
        cursor.execute("ANALYZE")
    ways_in = [
        [tokens.make(one, "Export", Token.Scope.READ)[0], originals.signed_in(one).session]
        for one in players
    ]
    print(json.dumps(ways_in))


def _copying(model: type[models.Model], game: str, **changed: str) -> str:
    columns = [field.column for field in model._meta.concrete_fields if field.column != "id"]
    values = {column: f'"{column}"' for column in columns} | changed
    table, names = model._meta.db_table, ", ".join(f'"{column}"' for column in values)
    return (
        f"INSERT INTO {table} ({names})"
        f" SELECT {', '.join(values.values())} FROM plan JOIN {table} ON {game} = original"
    )
