"""The outside cases for move generation: moves.jsonl, and the word list that they use."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from games.engine.position import Position
from games.rules.board import parse_board
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS
from tests.conformance.cases import FOLDER
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph


def missing() -> list[Path]:
    return [
        path for name in ("moves.jsonl", "enable2k.txt") if not (path := FOLDER / name).exists()
    ]


def cases() -> list[dict[str, Any]]:
    lines = (FOLDER / "moves.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines if line.strip()]


def position_of(case: dict[str, Any]) -> Position:
    return Position(TILE_SETS["en"], STANDARD, parse_board(case["board"]), tuple(case["rack"]))


@cache
def enable() -> WordGraph:
    words = (FOLDER / "enable2k.txt").read_text(encoding="utf-8").split()
    return WordGraph.build(ALPHABETS["en"], words)
