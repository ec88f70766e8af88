"""What a player is shown once they know the answer: share text, standing and review."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from django.db.models import Count, Q
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _

from puzzles.attempts import steps_of
from puzzles.lexicons import lexicon_for
from puzzles.models import Attempt
from puzzles.rules.attempt import Do, Result, State, Step
from puzzles.rules.days import LAST_ZONE, end_of
from puzzles.rules.scoring import Award, Medal, award_for
from puzzles.rules.solver import review, solve
from puzzles.screen import Word
from puzzles.streaks import streak_of
from puzzles.visitors import Visitor

# Nearly everyone asks about the same two or three dates.
_solve_once = lru_cache(maxsize=8)(solve)
_EMOJI = {
    Medal.GOLD: "🥇",
    Medal.SILVER: "🥈",
    Medal.BRONZE: "🥉",
    Medal.DUCK: "🦆",
    Award.ROSETTE: "✅",
    Award.TROPHY: "🏆",
    Award.CROWN: "👑",
}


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
    best_score: int | None
    best_line: list[BestTurn]  # empty until `line_opens_at`
    line_opens_at: datetime


@dataclass(frozen=True, slots=True)
class Aftermath:
    answer: str
    share_text: str
    standing: Standing
    streak: int
    seconds_to_next: int | None  # none for an earlier date's puzzle
    review: Review | None  # none for a guest


def aftermath_of(visitor: Visitor, attempt: Attempt, now: datetime, link: str) -> Aftermath:
    """`link` is the address that ends the share text."""
    if not attempt.answer_known:
        raise ValueError("The answer is still hidden from this player.")
    player = visitor.player
    is_today = attempt.date == visitor.today(now)
    streak = streak_of(player, now).current if player else 0
    return Aftermath(
        answer=attempt.puzzle.answer,
        share_text=_share_text(attempt.state, attempt.counts, streak if is_today else 0, link),
        standing=_standing(attempt),
        streak=streak,
        seconds_to_next=visitor.seconds_to_next_puzzle(now) if is_today else None,
        review=_review(attempt, now) if player else None,
    )


def _share_text(state: State, counts: bool, streak: int, link: str) -> str:
    title = _("Wordif, %(date)s") if counts else _("Wordif, %(date)s (from the archive)")
    if state.result is Result.WON:
        score = _("%(score)s points") % {"score": number_format(state.score, force_grouping=True)}
        result = f"{_EMOJI[award_for(state.score)]} {score}"
    else:
        result = _("It got away from me.")
    medals = "".join(_EMOJI[medal] for medal in state.medals)
    return "\n".join(
        [
            title % {"date": date_format(state.date, _("j M Y"))},
            result,
            f"{medals} 🔥{streak}" if streak > 1 else medals,
            link,
        ]
    )


def _standing(attempt: Attempt) -> Standing:
    counted = (
        Attempt.objects.ranked()
        .filter(date=attempt.date)
        .aggregate(players=Count("*"), ahead=Count("score", filter=Q(score__gt=attempt.score)))
    )
    ranked = attempt.counts and not attempt.unranked and attempt.player_id is not None
    return Standing(counted["ahead"] + 1, counted["players"] + (not ranked), ranked)


def _review(attempt: Attempt, now: datetime) -> Review:
    start, lexicon = attempt.puzzle.start, lexicon_for(attempt.puzzle.edition_id)
    turns = [
        Turn(
            Word(turn.word), turn.collected, turn.missed, Word(turn.better) if turn.better else None
        )
        for turn in review(start, steps_of(attempt), lexicon.common)
    ]
    best = _solve_once(start, lexicon.valid)
    opens_at = end_of(attempt.date, LAST_ZONE)
    line = _best_turns(best.steps, lexicon.blocked) if best and now >= opens_at else []
    return Review(turns, best.score if best else None, line, opens_at)


def _best_turns(steps: tuple[Step, ...], blocked: frozenset[str]) -> list[BestTurn]:
    turns = []
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        if step.do is Do.GUESS:
            turns.append(BestTurn(None, step.text))
        elif step.do is Do.WORD:
            letter = following.text if following and following.do is Do.COLLECT else ""
            turns.append(BestTurn(Word(step.text), letter, step.text in blocked))
    return turns
