"""Today's puzzle and the streak in brief, for the home page."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import QuerySet

from core.prepared import prepared
from players.models import Player
from puzzles.models import Attempt, Record
from puzzles.queries.puzzles import playable_on
from puzzles.queries.streaks import streak_of
from puzzles.queries.visitors import Visitor
from puzzles.rules.attempt import OPEN_BOX, WORD_LENGTH, Result
from puzzles.rules.languages import LANGUAGES, Language
from puzzles.rules.scoring import Award, award_for


@dataclass(frozen=True, slots=True)
class Summary:
    language: Language
    unfinished: date | None  # an earlier date whose attempt can still be won
    open_until: datetime | None  # that attempt's last moment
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


def summary_of(language: Language, visitor: Visitor, now: datetime) -> Summary:
    today = visitor.today(now)
    attempt = visitor.attempt_on(language, today)
    boxes = attempt.boxes if attempt else OPEN_BOX * WORD_LENGTH
    unfinished = unfinished_attempt(language, visitor, now)
    return Summary(
        language=language,
        date=today,
        ready=bool(attempt) or playable_on.exists(language, today),
        result=attempt.result if attempt else "",
        boxes=[letter.strip(OPEN_BOX) for letter in boxes],
        finished=bool(attempt and attempt.answer_known),
        score=attempt.score if attempt else 0,
        streak=streak_of(language, visitor.player, now).current if visitor.player else 0,
        unfinished=unfinished.date if unfinished else None,
        open_until=unfinished.open_until if unfinished else None,
        seconds_to_next=visitor.seconds_to_next_puzzle(now),
    )


def other_streaks(language: Language, player: Player, now: datetime) -> dict[Language, int]:
    """The player's streak in each language but this one."""
    codes = set(_languages_won_in(player))
    return {
        other: streak_of(other, player, now).current if code in codes else 0
        for code, other in LANGUAGES.items()
        if other is not language
    }


@prepared
def _languages_won_in(player: Player) -> QuerySet[Record, str]:
    has_won = Record.objects.filter(player=player, last_won__isnull=False)
    return has_won.values_list("language", flat=True)


def unfinished_attempt(language: Language, visitor: Visitor, now: datetime) -> Attempt | None:
    """The earliest attempt from before today that can still be won."""
    for attempt in visitor.open_before(language, visitor.today(now)):
        if not attempt.has_run_out(now):
            return attempt
    return None
