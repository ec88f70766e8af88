"""What a browser may know of an attempt. The hidden word gets in only once it is known."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto

from puzzles import wording
from puzzles.rules.attempt import OPEN_BOX, Do, Result, State, Step, Token, check_token, placed_by
from puzzles.rules.refusals import Illegal
from puzzles.rules.scoring import (
    LETTER_VALUES,
    Award,
    Medal,
    award_for,
    medal_for,
    miss_clears_bonus,
    word_points,
)


class Phase(StrEnum):
    """What the player is asked to do next."""

    WORD = auto()
    GOLD = auto()
    LAST_CHANCE = auto()
    LOST = auto()
    OVER = auto()


class Look(StrEnum):
    PLAIN = auto()
    GOLD = auto()
    OUTLINED = auto()
    GREY = auto()


@dataclass(frozen=True, slots=True)
class Tile:
    letter: str
    value: int
    look: Look
    label: str


@dataclass(frozen=True, slots=True)
class Box:
    letter: str
    revealed: bool
    from_tile: int | None  # set when the latest step filled this box


@dataclass(frozen=True, slots=True)
class Word:
    text: str

    @property
    def points(self) -> int:
        return word_points(self.text)

    @property
    def medal(self) -> Medal:
        return medal_for(self.points)


@dataclass(frozen=True, slots=True)
class Screen:
    action_url: str
    number: int
    date: date
    grid: str
    phase: Phase
    tiles: list[Tile]
    boxes: list[Box]
    turns: list[Word | None]
    extra_words: tuple[str, ...]  # latest first
    bonus: int
    score: int
    token: Token
    lost: bool
    playing_on: bool
    award: Award | None
    miss_clears_bonus: bool
    latest: Do | None
    last_word: list[tuple[str, bool]]  # its letters, and whether each is gold
    token_refusal: str  # why the token cannot be used now, or empty
    prompt: str
    tone: str
    message: str
    announcement: str


def build_screen(
    state: State,
    number: int,
    action_url: str,
    *,
    latest: Step | None = None,
    refusal: str = "",
    teach: bool = False,
) -> Screen:
    """The screen after `number` steps, which posts the next to `action_url` as a `StepForm`.

    `latest` is the step just taken, to be animated and announced. `teach` adds a beginner's hints.
    """
    hint = wording.hint(state) if teach else ""
    prompt = wording.prompt(state)
    message = refusal or hint or prompt
    played = state.words + state.extra_words
    return Screen(
        action_url=action_url,
        number=number,
        date=state.date,
        grid=state.grid,
        phase=_phase(state),
        tiles=[_tile(state, index) for index in range(len(state.grid))],
        boxes=_boxes(state, latest),
        turns=[*map(Word, state.words), *[None] * state.turns_left],
        extra_words=state.extra_words[::-1],
        bonus=state.bonus,
        score=state.score,
        token=state.token,
        lost=state.result is Result.LOST,
        playing_on=state.playing_on,
        award=award_for(state.score) if state.result is Result.WON else None,
        miss_clears_bonus=miss_clears_bonus(state.date),
        latest=latest.do if latest else None,
        last_word=[(letter, letter in state.gold) for letter in played[-1]] if played else [],
        token_refusal=_token_refusal(state),
        prompt=prompt,
        tone="refusal" if refusal else "hint" if hint else "plain",
        message=message,
        announcement=" ".join([*(wording.report(state, latest) if latest else []), message]),
    )


def _phase(state: State) -> Phase:
    if state.answer_known:
        return Phase.OVER
    if state.loss and not state.playing_on:
        return Phase.LOST
    if state.gold:
        return Phase.GOLD
    return Phase.WORD if state.turns_left or state.playing_on else Phase.LAST_CHANCE


def _token_refusal(state: State) -> str:
    try:
        check_token(state)
    except Illegal as illegal:
        return wording.refusal(illegal)
    return ""


def _tile(state: State, index: int) -> Tile:
    letter = state.grid[index]
    if state.grid.count(letter, 0, index) < state.boxes.count(letter):
        look = Look.GREY
    elif letter in state.gold:
        look = Look.GOLD
    else:
        look = Look.OUTLINED if letter in state.outlined and not state.revealed else Look.PLAIN
    return Tile(letter, LETTER_VALUES[letter], look, wording.tile_label(letter, look))


def _boxes(state: State, latest: Step | None) -> list[Box]:
    placed = placed_by(state, latest) if latest else ""
    filled = state.boxes.rfind(placed) if placed else None
    copies = [index for index, letter in enumerate(state.grid) if letter == placed]
    shown = state.answer if state.revealed else state.boxes
    return [
        Box(
            letter=letter.strip(OPEN_BOX),
            revealed=letter != box,
            from_tile=copies[state.boxes.count(placed) - 1] if index == filled else None,
        )
        for index, (letter, box) in enumerate(zip(shown, state.boxes, strict=True))
    ]
