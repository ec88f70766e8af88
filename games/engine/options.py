"""A player's possible turns, weighed by their points and the tiles that they keep."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from games.engine.kernels import USED, Array
from games.engine.leaves import Judge, learned_leaves
from games.engine.moves import Plays, ranked
from games.engine.position import Position
from games.rules.board import letters_of, runs_formed
from games.rules.tiles import RACK_SIZE
from games.rules.turns import Action, Pass, Play, Swap
from words.lexicon.graph import WordGraph


@dataclass(frozen=True, slots=True)
class Option:
    action: Action
    worth: float
    points: int = 0
    used: int = 0  # the rack's tiles that it plays or swaps, as a bit mask
    row: Array | None = None  # a play, as the kernels hold it


class Options:
    """Leaves out any play that forms a word in `avoid`."""

    def __init__(self, position: Position, words: WordGraph, avoid: Container[str] = ()) -> None:
        self.position = position
        self.plays = plays = Plays(position, words)
        self.judge = Judge(learned_leaves(words.alphabet.language), plays.generator.values)
        self.unseen = plays.generator.tiles(position.unseen)
        self.keeping = self.judge.keeping(plays.rack, position.bag_size, self.unseen)
        self.worth = plays.points + self.keeping[plays.rows[:, USED]]
        self._avoid = avoid

    def option(self, index: int) -> Option:
        play, row = self.plays[index], self.plays.rows[index]
        worth = float(self.worth[index])
        return Option(Play(play.placements), worth, play.points, int(row[USED]), row)

    def best_plays(self, worth: Array | None = None) -> Iterator[Option]:
        """From the best down, by the judge's measure or by another."""
        for index in ranked(self.worth if worth is None else worth):
            option = self.option(index)
            assert isinstance(option.action, Play)
            runs = runs_formed(self.position.board, option.action.placements)
            if not any("".join(letters_of(run)) in self._avoid for run in runs):
                yield option

    def swapping(self, tiles: Sequence[str]) -> Option:
        rack: list[str | None] = list(self.position.rack)
        for tile in tiles:
            rack[rack.index(tile)] = None
        used = sum(1 << slot for slot, tile in enumerate(rack) if tile is None)
        return Option(Swap(tuple(sorted(tiles))), float(self.keeping[used]), used=used)

    def best_swap(self) -> Option | None:
        rack = self.position.rack
        if self.position.bag_size < RACK_SIZE:
            return None
        used = 1 + int(np.argmax(self.keeping[1 : 1 << len(rack)]))
        return self.swapping([tile for slot, tile in enumerate(rack) if used >> slot & 1])

    def passing(self) -> Option:
        return Option(Pass(), float(self.keeping[0]))
