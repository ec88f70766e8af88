from collections.abc import Collection

from django.conf import settings
from django.db import connection, models
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles.rules.attempt import GRID_SIZE, WORD_LENGTH, State
from puzzles.rules.days import FIRST_ZONE
from puzzles.rules.languages import ENGLISH, LANGUAGES, Language
from words.models import LANGUAGES as LANGUAGE_NAMES


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def of(self, language: Language) -> "PuzzleQuerySet":
        return self.filter(language=language.code)

    def playable(self) -> "PuzzleQuerySet":
        """Those that a player whose date has come may begin."""
        return self.filter(published_at__isnull=False, withdrawn_at__isnull=True)

    def on_time(self) -> "PuzzleQuerySet":
        """Those published before their date began anywhere. Any other date is excused."""
        # Without the cast, SQLite subtracts whole days only.
        midnight = Cast("date", models.DateTimeField())
        return self.playable().filter(published_at__lte=midnight - FIRST_ZONE.utcoffset(None))


class Puzzle(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        SCHEDULED = "scheduled", _("Scheduled")
        PUBLISHED = "published", _("Published")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    language = models.CharField(_("language"), max_length=2, choices=LANGUAGE_NAMES, default="en")
    date = models.DateField(_("date"), null=True, blank=True)
    answer = models.CharField(_("answer"), max_length=WORD_LENGTH)
    grid = models.CharField(_("grid"), max_length=GRID_SIZE)
    edition = models.ForeignKey("words.Edition", models.PROTECT, related_name="+")
    chosen_by_editor = models.BooleanField(_("chosen by an editor"), default=False)
    # A digest of the dictionary and blocklist at its last check, and the hard rule that it broke.
    checked_against = models.CharField(max_length=16, blank=True, editable=False)
    broken_rule = models.CharField(max_length=20, blank=True, editable=False)
    taken_from = models.DateField(null=True, editable=False)  # the date that a draft lost
    published_at = models.DateTimeField(_("published"), null=True, editable=False)
    withdrawn_at = models.DateTimeField(_("withdrawn"), null=True, editable=False)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")
        constraints = [
            models.UniqueConstraint(fields=["date", "language"], name="one_puzzle_a_date")
        ]

    def __str__(self) -> str:
        if not self.date:
            return gettext("Draft %(id)s") % {"id": self.pk}
        return str(self.date) if self.played_in is ENGLISH else f"{self.date} ({self.language})"

    @property
    def played_in(self) -> Language:
        return LANGUAGES[self.language]

    @property
    def status(self) -> Status:
        if self.withdrawn_at:
            return self.Status.WITHDRAWN
        if self.published_at:
            return self.Status.PUBLISHED
        return self.Status.SCHEDULED if self.date else self.Status.DRAFT

    @property
    def start(self) -> State:
        """The untouched puzzle. A draft plays by today's rules."""
        return State(self.played_in, self.date or timezone.now().date(), self.grid, self.answer)


class AnswerSightingQuerySet(models.QuerySet["AnswerSighting"]):
    def add_all(self, puzzles: Collection[int], players: Collection[int], *, shown: bool) -> None:
        """One for each of those puzzles and players. What has been shown stays shown."""
        # An import can need tens of thousands, which the ORM would take seconds of the lock over.
        table, now = self.model._meta.db_table, timezone.now()
        ids = ",".join(f"{pk:d}" for pk in puzzles) or "NULL"
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {table} (puzzle_id, player_id, at, shown)"
                f" SELECT id, %s, %s, %s FROM {Puzzle._meta.db_table} WHERE id IN ({ids})"
                " ON CONFLICT (puzzle_id, player_id)"
                f" DO UPDATE SET shown = {table}.shown OR EXCLUDED.shown",
                [(pk, connection.ops.adapt_datetimefield_value(now), shown) for pk in players],
            )


class AnswerSighting(models.Model):
    """An editor saw this puzzle's answer, or could work it out, so is unranked on it."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="sightings")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    shown = models.BooleanField(default=True)  # if not, the admin still keeps it covered

    objects = AnswerSightingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("puzzle", "player", name="one_sighting_each")]

    def __str__(self) -> str:
        return f"{self.player} saw {self.puzzle}"


class PoolAnswerQuerySet(models.QuerySet["PoolAnswer"]):
    def usable(self, language: Language) -> "PoolAnswerQuerySet":
        return self.filter(language=language.code, in_use=True)


class PoolAnswer(models.Model):
    """A word that the generator may hide in a puzzle."""

    language = models.CharField(_("language"), max_length=2, choices=LANGUAGE_NAMES, default="en")
    word = models.CharField(_("word"), max_length=WORD_LENGTH)
    in_use = models.BooleanField(
        _("in use"),
        default=True,
        help_text=_("Untick this to retire the word. Generated puzzles that use it are replaced."),
    )
    note = models.CharField(_("note"), max_length=200, blank=True)

    objects = PoolAnswerQuerySet.as_manager()

    class Meta:
        verbose_name = _("pool answer")
        verbose_name_plural = _("answer pool")
        constraints = [models.UniqueConstraint(fields=["language", "word"], name="in_pool_once")]

    def __str__(self) -> str:
        return self.word
