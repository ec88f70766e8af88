"""What a player is shown once they know the answer: share text, standing and review."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial

from django.db.models import prefetch_related_objects

from puzzles.display.screen import Word
from puzzles.display.sharing import share_text
from puzzles.display.statistics import Statistics, statistics_in
from puzzles.models import Attempt, Tally
from puzzles.queries.history import clues_of
from puzzles.queries.lexicons import lexicon_for
from puzzles.queries.streaks import streak_of_visitor
from puzzles.queries.visitors import Visitor
from puzzles.rules.attempt import Do, Step
from puzzles.rules.days import LAST_ZONE, end_of
from puzzles.rules.fairness import Lexicon
from puzzles.rules.languages import LANGUAGES
from puzzles.rules.solver import Guess, review, review_guess, solve

# Nearly everyone asks about the same two or three dates.
_solve_once = lru_cache(maxsize=8 * len(LANGUAGES))(solve)


@dataclass(frozen=True, slots=True)
class Standing:
    """Among the ranked attempts at the puzzle. One that is not ranked is told where it would be."""

    rank: int
    players: int
    ranked: bool


@dataclass(frozen=True, slots=True)
class Turn:
    played: Word
    collected: str
    missed: bool
    better: Word | None


@dataclass(frozen=True, slots=True)
class BestTurn:
    word: Word | None  # none for the token
    letter: str  # empty for a deliberate miss
    offensive: bool = False


@dataclass(frozen=True, slots=True)
class Review:
    turns: list[Turn]
    guess: Guess | None  # none if the token was not used
    best_score: int | None
    best_line: list[BestTurn]  # empty until `line_opens_at`
    line_opens_at: datetime


@dataclass(frozen=True, slots=True)
class Ending:
    answer: str
    share_text: str
    standing: Standing
    streak: int
    best_streak: int
    seconds_to_next: int | None  # none for an earlier date's puzzle
    review: Review
    statistics: Statistics | None  # a guest's, who is shown what an account would keep


def ending_of(visitor: Visitor, attempt: Attempt, now: datetime, link: str) -> Ending:
    """`link` is the address that ends the share text."""
    if not attempt.answer_known:
        raise ValueError("The answer is still hidden from this player.")
    prefetch_related_objects([attempt], "steps")
    language, is_today = attempt.played_in, attempt.date == visitor.today(now)
    streak = streak_of_visitor(language, visitor, now)
    shared = streak.on(attempt.date) if attempt.counts else 0
    return Ending(
        answer=attempt.puzzle.answer,
        share_text=share_text(
            attempt.state, clues_of(attempt), counts=attempt.counts, streak=shared, link=link
        ),
        standing=_standing(attempt),
        streak=streak.current,
        best_streak=streak.best,
        seconds_to_next=visitor.seconds_to_next_puzzle(now) if is_today else None,
        review=_review(attempt, now),
        statistics=None if visitor.player else statistics_in(visitor.ended(language, now)),
    )


def _standing(attempt: Attempt) -> Standing:
    tallies = Tally.objects.filter(language=attempt.language, date=attempt.date)
    counts = dict(tallies.values_list("score", "players"))
    ahead = sum(players for score, players in counts.items() if score > attempt.score)
    return Standing(ahead + 1, sum(counts.values()) + (not attempt.is_ranked), attempt.is_ranked)


def _review(attempt: Attempt, now: datetime) -> Review:
    start, lexicon = attempt.puzzle.start, lexicon_for(attempt.puzzle)
    steps, word = attempt.steps_taken(), partial(Word, start.language)
    turns = [
        Turn(
            word(turn.word), turn.collected, turn.missed, word(turn.better) if turn.better else None
        )
        for turn in review(start, steps, lexicon.common)
    ]
    best = _solve_once(start, lexicon.valid)
    opens_at = end_of(attempt.date, LAST_ZONE)
    line = _best_turns(best.steps, lexicon) if best and now >= opens_at else []
    return Review(turns, review_guess(start, steps), best.score if best else None, line, opens_at)


def _best_turns(steps: tuple[Step, ...], lexicon: Lexicon) -> list[BestTurn]:
    turns = []
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        if step.do is Do.GUESS:
            turns.append(BestTurn(None, step.text))
        elif step.do is Do.WORD:
            letter = following.text if following and following.do is Do.COLLECT else ""
            turns.append(
                BestTurn(Word(lexicon.language, step.text), letter, step.text in lexicon.blocked)
            )
    return turns
