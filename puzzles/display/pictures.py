"""The pictures on the rules page: moments of the example, as the real screen would show them."""

from dataclasses import dataclass

from puzzles.display.goal import Goal
from puzzles.display.screen import Box, Screen, Tile, build_screen
from puzzles.rules.attempt import Do, Step, replay
from puzzles.rules.clues import clues_after
from puzzles.rules.example import opening_of, start_of
from puzzles.rules.languages import Language


@dataclass(frozen=True, slots=True)
class Pictures:
    word: list[Tile]
    hit: list[Tile]  # the same word, once it is submitted
    boxes: list[Box]
    miss: list[Tile]
    goal: Goal


def pictures_of(language: Language) -> Pictures:
    word, miss = language.example["suggested"][0], language.example["miss"]
    opening = opening_of(language)
    before = _after(language, opening)
    return Pictures(
        word=_spelled(word, _after(language, [])),
        hit=_spelled(word, _after(language, [*opening, Step(Do.WORD, word)])),
        boxes=before.boxes,
        miss=_spelled(miss, _after(language, [Step(Do.WORD, miss)])),
        goal=before.goal,
    )


def _after(language: Language, steps: list[Step]) -> Screen:
    start = start_of(language)
    return build_screen(replay(start, steps), len(steps), "", clues=clues_after(start, steps))


def _spelled(word: str, screen: Screen) -> list[Tile]:
    return [screen.tiles[screen.grid.index(letter)] for letter in word]
