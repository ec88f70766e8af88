"""A position as its solver may see it. The answer is in it only once the try is over."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.display.board import render_board, render_rack_buttons
from games.display.choices import ChoiceView, describe_choice, render_choice_on_board
from games.display.review import advice_on
from games.engine.choices import Choice
from games.rules.board import letters_of, runs_formed
from games.rules.turns import Play
from training.models import Posed
from training.rules.outcomes import Outcome


@dataclass(frozen=True, slots=True)
class Facts:
    dictionary: str
    edition_id: int
    language: str
    letters: tuple[str, ...]
    bag_size: int
    other_rack: str  # which follows from the board once the bag is empty


@dataclass(frozen=True, slots=True)
class Answer:
    played: ChoiceView  # the solver's own play if that was right, and otherwise the best
    word: str
    also: ChoiceView | None  # the best, if the solver found another that is as good


@dataclass(frozen=True, slots=True)
class Screen:
    outcome: Outcome
    facts: Facts
    board: SafeString
    rack: SafeString
    answer: Answer | None


@dataclass(frozen=True, slots=True)
class Miss:
    tried: ChoiceView
    advice: str


def screen_of(posed: Posed, outcome: Outcome, found: Choice | None = None) -> Screen:
    at = posed.position
    facts = Facts(
        dictionary=str(posed.edition.dictionary),
        edition_id=posed.edition_id,
        language=posed.language,
        letters=at.tile_set.letters,
        bag_size=at.bag_size,
        other_rack="" if at.bag_size else " ".join(at.unseen),
    )
    if not outcome.is_over:
        board = render_board(at.layout, at.board, at.tile_set, interactive=True)
        return Screen(outcome, facts, board, render_rack_buttons(at.rack, at.tile_set), None)
    best = posed.best
    played = found or best
    assert isinstance(played.action, Play)
    answer = Answer(
        played=describe_choice(played, at),
        word="".join(letters_of(runs_formed(at.board, played.action.placements)[0])),
        also=None if played == best else describe_choice(best, at),
    )
    board = render_choice_on_board(played, at, interactive=True)
    return Screen(outcome, facts, board, SafeString(), answer)


def miss_of(posed: Posed, tried: Choice) -> Miss:
    """What a wrong play is told. Its try has been counted, so the best score is no secret."""
    return Miss(
        describe_choice(tried, posed.position), advice_on(tried, posed.best, posed.position)
    )
