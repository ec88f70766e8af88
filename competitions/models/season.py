from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from competitions.models.competition import Competition
from players.models import Player


class Stage(models.TextChoices):
    STARTING = "starting", _("Starting")  # drawn, with games still to be made
    RUNNING = "running", _("Running")
    CLOSING = "closing", _("Closing")  # of a season: some divisions are still running
    CLOSED = "closed", _("Finished")


class Season(models.Model):
    """It keeps the terms that it was drawn with, whatever the competition changes to."""

    competition = models.ForeignKey(
        Competition, models.CASCADE, related_name="seasons", db_index=False
    )
    number = models.PositiveIntegerField(_("season"))
    stage = models.CharField(_("stage"), max_length=8, choices=Stage, default=Stage.STARTING)
    edition = models.ForeignKey("words.Edition", models.PROTECT, related_name="+")
    random_board = models.BooleanField()
    clock = models.CharField(max_length=16)
    shape = models.JSONField(default=list)  # how many divisions each tier has, top first
    started_at = models.DateTimeField(_("began"))
    # Null for a tournament until it has ended.
    ends_at = models.DateTimeField(_("end"), null=True)
    credited_to = models.DateTimeField()  # outages until then are already in `ends_at`
    announced = models.BooleanField(default=False)  # whether its players were told of its end

    rounds = models.PositiveSmallIntegerField(default=1)
    round = models.PositiveSmallIntegerField(default=0)  # the latest that has been paired
    next_round_at = models.DateTimeField(null=True)  # set between rounds

    class Meta:
        constraints = [models.UniqueConstraint("competition", "number", name="season_drawn_once")]

    def __str__(self) -> str:
        return f"Season {self.number} of {self.competition}"

    @property
    def is_over(self) -> bool:
        return self.stage == Stage.CLOSED


class Division(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="divisions", db_index=False)
    tier = models.PositiveSmallIntegerField()  # 1 is the top
    number = models.PositiveIntegerField()  # in its tier, from 1
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.STARTING)
    # While it is starting: [player, seed] for each place that is to be made.
    drawn = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint("season", "tier", "number", name="division_drawn_once")
        ]

    def __str__(self) -> str:
        return f"Division {self.name} of {self.season}"

    def get_absolute_url(self) -> str:
        return reverse("competitions:division", args=[self.pk])

    @property
    def topic(self) -> str:
        return f"division:{self.pk}"

    @property
    def name(self) -> str:
        """1 for the top one, then 2.1, 2.2, 3.1 and so on."""
        return f"{self.tier}.{self.number}" if self.tier > 1 else "1"


class PlaceQuerySet(models.QuerySet["Place"]):
    def titles(self) -> "PlaceQuerySet":
        return self.filter(rank=1, division__tier=1, points__gt=0, withdrawn=False)


class Place(models.Model):
    """A player in a division. Its figures are stored at the close, and follow from the pairings."""

    class Move(models.IntegerChoices):
        """What is added to the tier's number."""

        UP = -1
        STAY = 0
        DOWN = 1

    division = models.ForeignKey(Division, models.CASCADE, related_name="places", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="places")
    seed = models.PositiveIntegerField()  # their place in the whole season at its start, from 1
    withdrawn = models.BooleanField(default=False)

    rank = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveSmallIntegerField(null=True)
    spread = models.IntegerField(null=True)
    must_enter_again = models.BooleanField(default=False)
    move = models.SmallIntegerField(choices=Move, default=Move.STAY)

    objects = PlaceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("division", "player", name="one_place_each")]

    def __str__(self) -> str:
        return f"{self.player} in {self.division}"
