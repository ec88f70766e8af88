"""The word lists that come with the package. Nothing here needs Django or a database."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph
from words.lexicon.packing import unpack

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class ShippedList:
    code: str
    language: str
    size: int
    digest: str

    def packed(self) -> bytes:
        return (DATA / self.code / "words.graph.xz").read_bytes()


@cache
def shipped_lists() -> Mapping[str, ShippedList]:
    """By code, in the order in which they are offered."""
    rows = json.loads((DATA / "lists.json").read_bytes())
    return {row["code"]: ShippedList(**row) for row in rows}


@cache
def shipped_graph(code: str) -> WordGraph:
    """A list as it was released, for tests and benchmarks. The site reads editions instead."""
    shipped = shipped_lists()[code]
    return unpack(ALPHABETS[shipped.language], shipped.packed())
