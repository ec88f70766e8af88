"""The word finder's searches, each counted against its `sender`."""

from core.limits import Limit
from games.engine.choices import Choice
from games.engine.position import Position
from games.engine.search import FoundWord, Query, find_words
from games.rules.tiles import TileSet
from games.rules.turns import Play
from words.lexicon.graph import WordGraph

SEARCHES = Limit("finder", count=60, seconds=60)
WORK = Limit("finder-work", count=60, seconds=60)  # in the search's units
_MOST_CHARGED = 40  # for one search, so that even the broadest can be answered
_MOST_PLAYS = 15


def words_from(sender: str, query: Query, words: WordGraph, tile_set: TileSet) -> list[FoundWord]:
    """Raises `TooBroad` if there are too many to list. A broad search also counts by its work."""
    SEARCHES.spend(sender)
    charged = 0

    def pay(units: int) -> None:
        nonlocal charged
        for _ in range(min(units, _MOST_CHARGED - charged)):
            WORK.spend(sender)
            charged += 1

    return find_words(query, words, tile_set, pay)


def plays_in(sender: str, position: Position, words: WordGraph) -> list[Choice]:
    """The highest-scoring plays, the best first."""
    from games.engine.moves import best_plays  # Loads numba, which most web processes never need.

    SEARCHES.spend(sender)
    plays = best_plays(position, words, _MOST_PLAYS)
    return [Choice(Play(play.placements), play.points, play.kept) for play in plays]
