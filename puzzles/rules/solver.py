"""The best that a player who knows the answer can do, and what a player could have done better.

Only the ban on repeating a word ties one turn to another. Without it the game has about two
hundred positions, whose values are found by recursion. Those values are upper bounds for the
real game, so a depth-first search that follows them can drop nearly every branch and stay exact.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from puzzles.rules.attempt import OPEN_BOX, TURNS, Do, State, Step, Token, take_step
from puzzles.rules.scoring import GOLD_BONUS, miss_clears_bonus
from puzzles.rules.vocabulary import Entry, Vocabulary

_HOPELESS = -(10**6)


@dataclass(frozen=True, slots=True)
class Solution:
    score: int
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Advice:
    """One turn of a review. `better` is None where no common word beats the one played."""

    word: str
    collected: str  # empty if the turn collected no letter
    missed: bool
    better: str | None


@dataclass(frozen=True, slots=True)
class Guess:
    """The use of the token, in a review."""

    after_turn: int
    letter: str
    right: bool
    needed: str  # the letters that would have been right, in alphabetical order
    outlined: str  # those of them that the player had been shown
    bonus_lost: int


def solve(start: State, vocabulary: Vocabulary) -> Solution | None:
    """The highest final score of an untouched puzzle and a way to it, or None if none wins."""
    return _Search(start, vocabulary).run()


def review(start: State, steps: Iterable[Step], common: Vocabulary) -> list[Advice]:
    """For each scored turn of an attempt, a better word from `common`.

    After a hit, better means more points with the same letter collected. After a miss, it means
    turning a letter gold, and more points once that letter's bonus is counted. No word is
    offered twice, or if the player used it on another turn.
    """
    turns: list[tuple[State, str]] = []  # the state before each word, and the letter collected
    state = start
    for step in steps:
        if step.do is Do.WORD and not state.playing_on:
            turns.append((state, ""))
        elif step.do is Do.COLLECT and not state.loss:
            turns[-1] = (turns[-1][0], step.text)
        state = take_step(state, step, None)

    used = set(state.words)
    advice = []
    for word, (before, collected) in zip(state.words, turns, strict=True):
        missed = set(word).isdisjoint(before.needed)
        wanted = set(collected or before.needed)
        to_beat = start.language.points(word) - (GOLD_BONUS if missed else 0)
        better = next(
            (
                entry.word
                for entry in common.playable(_without(start.grid, before.boxes))
                if entry.points > to_beat and entry.word not in used and wanted & set(entry.word)
            ),
            None,
        )
        if better:
            used.add(better)
        advice.append(Advice(word, collected, missed, better))
    return advice


def review_guess(start: State, steps: Iterable[Step]) -> Guess | None:
    state = start
    for step in steps:
        before, state = state, take_step(state, step, None)
        if step.do is Do.GUESS:
            return Guess(
                after_turn=len(state.words),
                letter=step.text,
                right=not state.loss,
                needed="".join(sorted(set(before.needed))),
                outlined="".join(sorted(before.outlined)),
                bonus_lost=before.bonus - state.bonus,
            )
    return None


def _without(tiles: str, letters: str) -> str:
    for letter in letters.replace(OPEN_BOX, ""):
        tiles = tiles.replace(letter, "", 1)
    return tiles


class _Position(NamedTuple):
    """Turns need no counting: five letters and at most one miss always take exactly five."""

    needed: str  # sorted, since equal tiles are interchangeable
    token: Token
    bonus: int


class _Move(NamedTuple):
    words: list[Entry]  # the best few that make this move; none for the token
    letter: str  # the letter placed; none for a miss
    after: _Position


class _Search:
    def __init__(self, start: State, vocabulary: Vocabulary) -> None:
        self._answer = start.answer
        self._grid = start.grid
        self._bits = start.language.bits
        self._miss_clears_bonus = miss_clears_bonus(start.date)
        self._entries = _contenders(start, vocabulary)
        self._words: dict[str, dict[str, list[Entry]]] = {}
        self._bounds: dict[_Position, int] = {}
        self._best: Solution | None = None

    def run(self) -> Solution | None:
        if not self._bits(self._answer) & ~self._bits(self._grid):
            self._descend(_Position("".join(sorted(self._answer)), Token.LOCKED, 0), 0, ())
        return self._best

    def _descend(self, position: _Position, points: int, steps: tuple[Step, ...]) -> None:
        if not position.needed:
            self._best = Solution(points + position.bonus, steps)
            return
        options: list[tuple[int, tuple[Step, ...], _Position]] = []
        for words, letter, after in self._moves(position):
            if not words:
                options.append((0, (Step(Do.GUESS, letter),), after))
            collect = (Step(Do.COLLECT, letter),) if letter else ()
            for entry in words:
                if (play := Step(Do.WORD, entry.word)) not in steps:
                    options.append((entry.points, (play, *collect), after))
        options.sort(key=lambda option: -option[0] - self._bound(option[2]))
        for gain, taken, after in options:
            if points + gain + self._bound(after) <= (self._best.score if self._best else 0):
                break
            self._descend(after, points + gain, steps + taken)

    def _bound(self, position: _Position) -> int:
        """The most that is still to come, bonus included, if words could be repeated."""
        if not position.needed:
            return position.bonus
        if position not in self._bounds:
            self._bounds[position] = max(
                (
                    (words[0].points if words else 0) + self._bound(after)
                    for words, _, after in self._moves(position)
                ),
                default=_HOPELESS,
            )
        return self._bounds[position]

    def _moves(self, position: _Position) -> Iterator[_Move]:
        needed, token, bonus = position
        for letter, words in self._words_by_letter(needed).items():
            rest = needed.replace(letter, "", 1)
            if not letter:
                if words and token is Token.LOCKED:
                    kept = 0 if self._miss_clears_bonus else bonus
                    yield _Move(words, "", _Position(needed, Token.ACTIVE, kept))
                continue
            # With the token active and one letter missing, all five turns are used.
            if words and not (token is Token.ACTIVE and not rest):
                yield _Move(words, letter, _Position(rest, token, bonus + GOLD_BONUS))
            if token is Token.ACTIVE:
                kept = bonus if self._miss_clears_bonus else 0
                yield _Move([], letter, _Position(rest, Token.SPENT, kept))

    def _words_by_letter(self, needed: str) -> dict[str, list[Entry]]:
        """The best words that collect each needed letter, and under "" those that miss."""
        if needed not in self._words:
            absent = ~self._bits(_without(self._grid, _without(self._answer, needed)))
            fitting = [entry for entry in self._entries if not entry.bits & absent]
            gold = self._bits(needed)
            self._words[needed] = {
                letter: list(islice((e for e in fitting if letter in e.word), TURNS))
                for letter in needed
            } | {"": list(islice((e for e in fitting if not e.bits & gold), TURNS))}
        return self._words[needed]


def _contenders(start: State, vocabulary: Vocabulary) -> list[Entry]:
    """The playable words that could be in a best line, highest scoring first.

    Words that use the same copies of the answer's letters are playable at the same moments and
    turn the same letters gold, so only the best five of each such kind can matter.
    """
    telling = start.language.bits(tile for tile in start.grid if tile in start.answer)
    seen: dict[int, int] = {}
    kept = []
    for entry in vocabulary.playable(start.grid):
        kind = entry.bits & telling
        seen[kind] = seen.get(kind, 0) + 1
        if seen[kind] <= TURNS:
            kept.append(entry)
    return kept
