"""Positions for tests, made without the engine. AT lies on the board, and CAT or HAT is right."""

from games.engine.position import Position
from games.rules.board import parse_board
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS
from tests.games.tables import across
from training.models import Exercise, Mistake
from words.queries.editions import current_edition

RIGHT, AS_GOOD, WRONG, NO_WORD = "G8=C", "G8=H", "G8=S", "G8=X"
_POSITION = Position(
    TILE_SETS["en"], STANDARD, parse_board([""] * 7 + ["." * 7 + "AT"]), (*"CHSXYZ?",)
)


def _posed(row):
    row.edition = current_edition("en-us")
    row.pose(_POSITION, [across(7, 6, "C"), across(7, 6, "H")], 6)
    row.save()
    return row


def exercise(date=None, mu=1500, language="en", **fields):
    fields = {"is_used": bool(date), "words": " AT CAT HAT "} | fields
    return _posed(Exercise(language=language, date=date, mu=mu, **fields))


def mistake(player, game, due_on, step=0, **fields):
    fields = {"language": "en", "scored": 3, "loss": 12, "is_weighed": True} | fields
    return _posed(Mistake(player=player, game=game, step=step, due_on=due_on, **fields))
