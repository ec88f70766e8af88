"""An attempt as a value: a step gives a refusal or the next state. Letters are upper case."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum, auto

from core.refusals import Illegal
from puzzles.rules.languages import Language
from puzzles.rules.refusals import Reason
from puzzles.rules.scoring import GOLD_BONUS, Medal, medal_for, miss_clears_bonus

WORD_LENGTH = 5
GRID_SIZE = 16
TURNS = 5
OPEN_BOX = "_"


class Do(StrEnum):
    WORD = auto()
    COLLECT = auto()
    GUESS = auto()
    PLAY_ON = auto()
    REVEAL = auto()
    EXPIRE = auto()  # taken by the site, never by the player


class Result(StrEnum):
    PLAYING = auto()
    WON = auto()
    LOST = auto()


class Token(StrEnum):
    LOCKED = auto()
    ACTIVE = auto()
    SPENT = auto()


class Loss(StrEnum):
    SECOND_MISS = auto()
    WRONG_GUESS = auto()
    EXPIRED = auto()


@dataclass(frozen=True, slots=True)
class Step:
    do: Do
    text: str = ""  # the word, or the letter collected or guessed


@dataclass(frozen=True, slots=True)
class State:
    """`State(language, date, grid, answer)` is a puzzle that nobody has touched."""

    language: Language
    date: date
    grid: str
    answer: str
    boxes: str = OPEN_BOX * WORD_LENGTH
    words: tuple[str, ...] = ()  # one for each turn used
    extra_words: tuple[str, ...] = ()  # made while playing on
    gold: frozenset[str] = frozenset()
    discovered: frozenset[str] = frozenset()
    bonus: int = 0
    token: Token = Token.LOCKED
    loss: Loss | None = None
    playing_on: bool = False
    revealed: bool = False

    @property
    def needed(self) -> str:
        """The letters of the open boxes. Secret until `answer_known`."""
        pairs = zip(self.answer, self.boxes, strict=True)
        return "".join(letter for letter, box in pairs if box == OPEN_BOX)

    @property
    def result(self) -> Result:
        if self.loss:
            return Result.LOST
        return Result.PLAYING if self.needed else Result.WON

    @property
    def answer_known(self) -> bool:
        """Whether the answer was found or revealed, after which no step is left to take."""
        return self.revealed or not self.needed

    @property
    def outlined(self) -> frozenset[str]:
        return self.discovered & frozenset(self.needed)

    @property
    def turns_left(self) -> int:
        return TURNS - len(self.words)

    @property
    def medals(self) -> tuple[Medal, ...]:
        return tuple(medal_for(self.language.points(word)) for word in self.words)

    @property
    def score(self) -> int:
        """The points held so far, which are the final score once the attempt has ended."""
        return 0 if self.loss else sum(map(self.language.points, self.words)) + self.bonus

    def active_tiles(self, letter: str) -> int:
        """How many tiles of this letter have not turned grey."""
        if len(letter) != 1 or letter == OPEN_BOX:
            return 0
        return self.grid.count(letter) - self.boxes.count(letter)


def take_step(state: State, step: Step, dictionary: Container[str] | None) -> State:
    """The state after a step, or `Illegal`. With no dictionary, any spelling is a word."""
    if state.answer_known:
        raise Illegal(Reason.FINISHED)
    match step.do:
        case Do.WORD:
            return _play_word(state, step.text, dictionary)
        case Do.COLLECT:
            return _collect(state, step.text)
        case Do.GUESS:
            return _guess(state, step.text)
        case Do.PLAY_ON:
            _require_loss(state)
            if state.playing_on:
                raise Illegal(Reason.ALREADY_PLAYING_ON)
            return replace(state, playing_on=True)
        case Do.REVEAL:
            _require_loss(state)
            return replace(state, revealed=True, gold=frozenset())
        case Do.EXPIRE:
            if state.loss:
                raise Illegal(Reason.LOST)
            return replace(state, loss=Loss.EXPIRED)


def replay(start: State, steps: Iterable[Step]) -> State:
    """The state after steps that were once accepted. Their words are not looked up again."""
    state = start
    for step in steps:
        state = take_step(state, step, None)
    return state


def placed_by(state: State, latest: Step) -> str:
    """The letter that the step which led to `state` put into a box, if any."""
    placed = latest.do is Do.COLLECT or (latest.do is Do.GUESS and not state.loss)
    return latest.text if placed else ""


def check_token(state: State) -> None:
    """Raise `Illegal` unless the Guess Token can be used now."""
    if state.loss or state.token is Token.SPENT:
        raise Illegal(Reason.TOKEN_GONE)
    if state.gold:
        raise Illegal(Reason.GOLD_PENDING)
    if state.token is Token.LOCKED:
        raise Illegal(Reason.TOKEN_LOCKED)


def _require_loss(state: State) -> None:
    if not state.loss:
        raise Illegal(Reason.NOT_LOST)


def _require_open_board(state: State) -> None:
    if state.loss and not state.playing_on:
        raise Illegal(Reason.LOST)


def _check_word(state: State, word: str, dictionary: Container[str] | None) -> None:
    if not word:
        raise Illegal(Reason.EMPTY)
    if len(word) > WORD_LENGTH:
        raise Illegal(Reason.TOO_LONG)
    for letter in word:
        if not state.active_tiles(letter):
            raise Illegal(Reason.NO_TILE, letter)
        if word.count(letter) > state.active_tiles(letter):
            raise Illegal(Reason.TILE_REUSED, letter)
    if word in state.words or word in state.extra_words:
        raise Illegal(Reason.REPEATED, word)
    if dictionary is None:
        return
    if word not in (state.language.one_letter_words if len(word) == 1 else dictionary):
        raise Illegal(Reason.UNKNOWN_WORD, word)


def _play_word(state: State, word: str, dictionary: Container[str] | None) -> State:
    _require_open_board(state)
    if state.gold:
        raise Illegal(Reason.GOLD_PENDING)
    if not state.playing_on and not state.turns_left:
        raise Illegal(Reason.NO_TURNS)
    _check_word(state, word, dictionary)

    gold = frozenset(word) & frozenset(state.needed)
    state = replace(state, gold=gold, discovered=state.discovered | gold)
    if state.playing_on:
        return replace(state, extra_words=(*state.extra_words, word))
    state = replace(state, words=(*state.words, word))
    if gold:
        return state
    # Five turns for five letters leave no slack, and the token makes up for just one miss.
    if state.token is not Token.LOCKED:
        return replace(state, loss=Loss.SECOND_MISS)
    bonus = 0 if miss_clears_bonus(state.date) else state.bonus
    return replace(state, token=Token.ACTIVE, bonus=bonus)


def _collect(state: State, letter: str) -> State:
    _require_open_board(state)
    if letter not in state.gold:
        raise Illegal(Reason.NOT_GOLD)
    bonus = state.bonus if state.playing_on else state.bonus + GOLD_BONUS
    return _place(replace(state, gold=frozenset(), bonus=bonus), letter)


def _guess(state: State, letter: str) -> State:
    check_token(state)
    if not state.active_tiles(letter):
        raise Illegal(Reason.NO_TILE, letter)

    bonus = state.bonus if miss_clears_bonus(state.date) else 0
    state = replace(state, token=Token.SPENT, bonus=bonus)
    if letter not in state.needed:
        return replace(state, loss=Loss.WRONG_GUESS)
    return _place(state, letter)


def _place(state: State, letter: str) -> State:
    pairs = list(zip(state.answer, state.boxes, strict=True))
    index = pairs.index((letter, OPEN_BOX))
    boxes = state.boxes[:index] + letter + state.boxes[index + 1 :]
    return replace(state, boxes=boxes, discovered=state.discovered | {letter})
