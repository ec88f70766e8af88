"""Today's puzzle and the streak in brief, for the home page."""

from dataclasses import dataclass
from datetime import date, datetime

from players import outages
from puzzles import attempts
from puzzles.rules.attempt import OPEN_BOX, WORD_LENGTH, Result
from puzzles.rules.scoring import Award, award_for
from puzzles.streaks import streak_of
from puzzles.visitors import Visitor


@dataclass(frozen=True, slots=True)
class Summary:
    unfinished: date | None  # an earlier date whose attempt can still be won
    date: date
    ready: bool  # false if today has no puzzle
    result: str  # empty before the first word
    boxes: list[str]  # five letters, of which the unplaced are empty
    finished: bool
    score: int
    streak: int
    seconds_to_next: int

    @property
    def award(self) -> Award | None:
        return award_for(self.score) if self.result == Result.WON else None


def summary_of(visitor: Visitor, now: datetime) -> Summary:
    today = visitor.today(now)
    try:
        attempt, ready = attempts.find(visitor, today, now)[1], True
    except attempts.NotOpen:
        attempt, ready = None, False
    boxes = attempt.boxes if attempt else OPEN_BOX * WORD_LENGTH
    return Summary(
        date=today,
        ready=ready,
        result=attempt.result if attempt else "",
        boxes=[letter.strip(OPEN_BOX) for letter in boxes],
        finished=bool(attempt and attempt.answer_known),
        score=attempt.score if attempt else 0,
        streak=streak_of(visitor.player, now).current if visitor.player else 0,
        unfinished=unfinished_date(visitor, now),
        seconds_to_next=visitor.seconds_to_next_puzzle(now),
    )


def unfinished_date(visitor: Visitor, now: datetime) -> date | None:
    """The earliest date before today whose attempt can still be won."""
    for attempt in visitor.attempts.open().filter(date__lt=visitor.today(now)).order_by("date"):
        if not attempt.is_overdue(now, outages.since(attempt.started_at)):
            return attempt.date
    return None
