from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q

from players.models import Outage
from players.models.outage import with_down_time
from puzzles.models.puzzle import Puzzle
from puzzles.rules.attempt import OPEN_BOX, WORD_LENGTH, Do, Loss, Result, State, Step, Token
from puzzles.rules.languages import LANGUAGES, Language
from puzzles.rules.scoring import Medal


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def of(self, language: Language) -> "AttemptQuerySet":
        return self.filter(language=language.code)

    def standing(self) -> "AttemptQuerySet":
        """All but the spares, which leaves a player one for each puzzle."""
        return self.filter(spare=0)

    def ended(self) -> "AttemptQuerySet":
        """Those that count in statistics: begun on their day, and won or lost."""
        return self.filter(counts=True).exclude(result=Result.PLAYING)

    def ranked(self) -> "AttemptQuerySet":
        """Those that count in tables. A guest's does once it belongs to an account."""
        return self.ended().filter(unranked=False, player__isnull=False)

    def open(self) -> "AttemptQuerySet":
        """Those that count and are stored as playing. Some may be overdue."""
        return self.filter(counts=True, result=Result.PLAYING)


class Attempt(models.Model):
    """One player's go at one puzzle. Its steps are the truth; the board here follows from them."""

    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="attempts")
    # The puzzle's, which cannot change once it has an attempt. Tables need no join for them.
    language = models.CharField(max_length=2, default="en")
    date = models.DateField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="attempts", db_index=False
    )
    guest = models.CharField(max_length=32, blank=True)  # the token in a guest's session
    played_as_guest = models.BooleanField(default=False)
    counts = models.BooleanField()  # false for archive play
    unranked = models.BooleanField(default=False)  # an editor who had seen the answer, or a spare
    # From 1 up, a guest's attempt at a date that their account had already begun. It never counts.
    spare = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True)  # never, for archive play

    step_count = models.PositiveIntegerField(default=0)
    boxes = models.CharField(max_length=WORD_LENGTH, default=OPEN_BOX * WORD_LENGTH)
    words = models.TextField(blank=True)
    extra_words = models.TextField(blank=True)
    gold_letters = models.CharField(max_length=WORD_LENGTH, blank=True)
    discovered = models.CharField(max_length=WORD_LENGTH, blank=True)
    bonus = models.PositiveSmallIntegerField(default=0)
    token = models.CharField(max_length=8, default=Token.LOCKED.value)
    loss = models.CharField(max_length=16, blank=True)
    playing_on = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)

    # For sums. Only a win has a score and medals.
    result = models.CharField(max_length=8, default=Result.PLAYING.value)
    score = models.PositiveSmallIntegerField(default=0)
    golds = models.PositiveSmallIntegerField(default=0)
    silvers = models.PositiveSmallIntegerField(default=0)
    bronzes = models.PositiveSmallIntegerField(default=0)
    ducks = models.PositiveSmallIntegerField(default=0)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "language", "date", "spare"], name="one_attempt_a_date"
            ),
            models.UniqueConstraint(
                fields=["guest", "language", "date"],
                condition=Q(player=None),
                name="one_guest_attempt_a_date",
            ),
        ]
        indexes = [
            models.Index(
                fields=["language", "date", "score"],
                condition=Q(counts=True, unranked=False, player__isnull=False)
                & ~Q(result=Result.PLAYING.value),
                name="ranked_attempts",
            ),
            models.Index(
                fields=["player", "expires_at"],
                condition=Q(counts=True, result=Result.PLAYING.value),
                name="open_attempts",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player or 'A guest'} on {self.date}"

    @property
    def played_in(self) -> Language:
        return LANGUAGES[self.language]

    @property
    def answer_known(self) -> bool:
        return self.revealed or OPEN_BOX not in self.boxes

    @property
    def is_ranked(self) -> bool:
        """Whether `ranked()` holds it."""
        ended = self.counts and self.result != Result.PLAYING
        return ended and not self.unranked and self.player_id is not None

    @property
    def state(self) -> State:
        return State(
            self.played_in,
            self.date,
            self.puzzle.grid,
            self.puzzle.answer,
            boxes=self.boxes,
            words=tuple(self.words.split()),
            extra_words=tuple(self.extra_words.split()),
            gold=frozenset(self.gold_letters),
            discovered=frozenset(self.discovered),
            bonus=self.bonus,
            token=Token(self.token),
            loss=Loss(self.loss) if self.loss else None,
            playing_on=self.playing_on,
            revealed=self.revealed,
        )

    @state.setter
    def state(self, state: State) -> None:
        for name, value in self.columns_for(state).items():
            setattr(self, name, value)

    @staticmethod
    def columns_for(state: State) -> dict[str, object]:
        won = state.result is Result.WON
        medals = state.medals if won else ()
        return {
            "boxes": state.boxes,
            "words": " ".join(state.words),
            "extra_words": " ".join(state.extra_words),
            "gold_letters": "".join(sorted(state.gold)),
            "discovered": "".join(sorted(state.discovered)),
            "bonus": state.bonus,
            "token": state.token.value,
            "loss": state.loss.value if state.loss else "",
            "playing_on": state.playing_on,
            "revealed": state.revealed,
            "result": state.result.value,
            "score": state.score if won else 0,
            **{f"{medal}s": medals.count(medal) for medal in Medal},
        }

    def is_overdue(self, now: datetime, down_times: Iterable[Outage]) -> bool:
        """Whether it is a loss that is still stored as playing. Down time does not count."""
        if self.result != Result.PLAYING or not self.expires_at or now < self.expires_at:
            return False
        return now >= with_down_time(self.expires_at, self.started_at, down_times)

    def has_run_out(self, now: datetime) -> bool:
        """`is_overdue` for one attempt, which reads the outages only if they could matter."""
        return self.is_overdue(now, []) and self.is_overdue(
            now, Outage.objects.since(self.started_at)
        )

    def steps_taken(self) -> list[Step]:
        return [row.step for row in self.steps.all()]

    @property
    def open_until(self) -> datetime | None:
        """The last moment at which it can be won. None for archive play, and once it has ended."""
        if self.result != Result.PLAYING or not self.expires_at:
            return None
        deadline = with_down_time(
            self.expires_at, self.started_at, Outage.objects.since(self.started_at)
        )
        return deadline - timedelta(seconds=1)


class AttemptStep(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()  # how many steps came before it
    do = models.CharField(max_length=8)
    text = models.CharField(max_length=WORD_LENGTH, blank=True)
    at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["attempt", "number"], name="one_step_a_number")
        ]

    def __str__(self) -> str:
        return f"Step {self.number} of attempt {self.attempt_id}"

    @property
    def step(self) -> Step:
        return Step(Do(self.do), self.text)
