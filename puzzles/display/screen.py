"""What a browser may know of an attempt. The hidden word gets in only once it is known."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto

from core.refusals import Illegal
from puzzles.display import wording
from puzzles.display.goal import Goal, goal_of
from puzzles.refusals import IllegalStep
from puzzles.rules.attempt import OPEN_BOX, Do, Result, State, Step, Token, check_token, placed_by
from puzzles.rules.clues import Clues
from puzzles.rules.languages import Language
from puzzles.rules.scoring import (
    Award,
    Medal,
    award_for,
    medal_for,
    miss_clears_bonus,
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
    ruled_out: bool  # it can still be played, for its points
    spoken: str
    label: str


@dataclass(frozen=True, slots=True)
class Box:
    letter: str
    revealed: bool
    from_tile: int | None  # set when the latest step filled this box


@dataclass(frozen=True, slots=True)
class Word:
    language: Language
    text: str

    @property
    def points(self) -> int:
        return self.language.points(self.text)

    @property
    def medal(self) -> Medal:
        return medal_for(self.points)


@dataclass(frozen=True, slots=True)
class Played(Word):
    missed: bool


@dataclass(frozen=True, slots=True)
class Screen:
    language: Language
    action_url: str
    number: int
    date: date
    grid: str
    phase: Phase
    tiles: list[Tile]
    boxes: list[Box]
    turns: list[Played | None]
    extra_words: tuple[str, ...]  # latest first
    bonus: int
    score: int
    goal: Goal
    token: Token
    lost: bool
    playing_on: bool
    award: Award | None
    miss_clears_bonus: bool
    bonus_rule: str  # what can still happen to the bonus, or empty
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
    clues: Clues,
    latest: Step | None = None,
    refusal: str = "",
    teach: bool = False,
    advice: str = "",
) -> Screen:
    """The screen after `number` steps, which posts the next to `action_url` as a `StepForm`.

    `latest` is the step just taken, to be animated and announced. `teach` adds a beginner's hints.
    `advice` takes the place of the prompt.
    """
    hint = advice or (wording.hint(state, clues) if teach else "")
    prompt = advice or wording.prompt(state, clues)
    message = refusal or hint or prompt
    tone = "praise" if wording.has_five_golds(state) and not advice else "hint" if hint else "plain"
    played = state.words + state.extra_words
    turns = [Played(state.language, text, n in clues.misses) for n, text in enumerate(state.words)]
    return Screen(
        language=state.language,
        action_url=action_url,
        number=number,
        date=state.date,
        grid=state.grid,
        phase=_phase(state),
        tiles=[_tile(state, clues, index) for index in range(len(state.grid))],
        boxes=_boxes(state, latest),
        turns=[*turns, *[None] * state.turns_left],
        extra_words=state.extra_words[::-1],
        bonus=state.bonus,
        score=state.score,
        goal=goal_of(state),
        token=state.token,
        lost=state.result is Result.LOST,
        playing_on=state.playing_on,
        award=award_for(state.score) if state.result is Result.WON else None,
        miss_clears_bonus=miss_clears_bonus(state.date),
        bonus_rule=wording.bonus_rule(state),
        latest=latest.do if latest else None,
        last_word=[(letter, letter in state.gold) for letter in played[-1]] if played else [],
        token_refusal=_token_refusal(state),
        prompt=prompt,
        tone="refusal" if refusal else tone,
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
        return str(IllegalStep(illegal))
    return ""


def _tile(state: State, clues: Clues, index: int) -> Tile:
    letter = state.grid[index]
    if state.grid.count(letter, 0, index) < state.boxes.count(letter):
        look = Look.GREY
    elif letter in state.gold:
        look = Look.GOLD
    else:
        look = Look.OUTLINED if letter in state.outlined and not state.revealed else Look.PLAIN
    language = state.language
    ruled_out = look is Look.PLAIN and letter in clues.ruled_out and not state.answer_known
    label = wording.tile_label(language, letter, "ruled_out" if ruled_out else look)
    spoken = wording.spoken(language, letter)
    return Tile(letter, language.values[letter], look, ruled_out, spoken, label)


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
