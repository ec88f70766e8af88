from django.conf import settings
from django.db import models
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles.rules.attempt import GRID_SIZE, WORD_LENGTH, State
from puzzles.rules.days import FIRST_ZONE


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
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

    date = models.DateField(_("date"), unique=True, null=True, blank=True)
    answer = models.CharField(_("answer"), max_length=WORD_LENGTH)
    grid = models.CharField(_("grid"), max_length=GRID_SIZE)
    edition = models.ForeignKey("words.Edition", models.PROTECT, related_name="+")
    chosen_by_editor = models.BooleanField(_("chosen by an editor"), default=False)
    # A digest of the dictionary and blocklist at its last check, and the hard rule that it broke.
    checked_against = models.CharField(max_length=16, blank=True, editable=False)
    broken_rule = models.CharField(max_length=20, blank=True, editable=False)
    published_at = models.DateTimeField(_("published"), null=True, editable=False)
    withdrawn_at = models.DateTimeField(_("withdrawn"), null=True, editable=False)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")

    def __str__(self) -> str:
        return str(self.date) if self.date else gettext("Draft %(id)s") % {"id": self.pk}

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
        return State(self.date or timezone.now().date(), self.grid, self.answer)


class AnswerSighting(models.Model):
    """An editor saw this puzzle's answer, so their attempt at it is unranked."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="sightings")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("puzzle", "player", name="one_sighting_each")]

    def __str__(self) -> str:
        return f"{self.player} saw {self.puzzle}"


class PoolAnswer(models.Model):
    """A word that the generator may hide in a puzzle."""

    word = models.CharField(_("word"), max_length=WORD_LENGTH, unique=True)
    in_use = models.BooleanField(
        _("in use"),
        default=True,
        help_text=_("Untick this to retire the word. Generated puzzles that use it are replaced."),
    )
    note = models.CharField(_("note"), max_length=200, blank=True)

    class Meta:
        verbose_name = _("pool answer")
        verbose_name_plural = _("answer pool")

    def __str__(self) -> str:
        return self.word
