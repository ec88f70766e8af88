from django.db import models
from django.db.models import F, OuterRef, Subquery
from django.db.models.expressions import Combinable
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from competitions.models.season import Division
from competitions.rules.tables import Ended, Result
from games.models import Game, Seat
from players.models import Player


class PairingQuerySet(models.QuerySet["Pairing"]):
    def running(self) -> "PairingQuerySet":
        return self.filter(game__isnull=False, game__ended_at=None)

    def with_results(self) -> "PairingQuerySet":
        """Fetches what `result` needs, and none of a game's secrets, in the same query."""

        def score(seat: int) -> Subquery:
            return Subquery(Seat.objects.filter(game=OuterRef("game"), number=seat).values("score"))

        of_game: dict[str, Combinable] = {
            "ending": F("game__ending"),
            "winner": F("game__winner"),
            "first_score": score(0),
            "second_score": score(1),
        }
        return self.select_related("correction").annotate(**of_game)


class Pairing(models.Model):
    """Two players who are to meet, or one with a bye. The game alone holds how that went."""

    class Absent(models.TextChoices):
        """Who had withdrawn, so that no game was begun."""

        FIRST = "first"
        SECOND = "second"
        BOTH = "both"

    division = models.ForeignKey(Division, models.CASCADE, related_name="pairings", db_index=False)
    round = models.PositiveSmallIntegerField(default=1)
    first = models.ForeignKey(Player, models.PROTECT, related_name="+")
    second = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="pairing")
    absent = models.CharField(max_length=8, choices=Absent, blank=True)

    # From `with_results`. Null where there is no game.
    ending: str | None
    winner: int | None
    first_score: int | None
    second_score: int | None

    objects = PairingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("division", "first", "second", name="paired_once")]

    def __str__(self) -> str:
        return f"{self.first} against {self.second}"

    @property
    def is_bye(self) -> bool:
        return self.second_id is None

    @property
    def players(self) -> tuple[int, int]:
        assert self.second_id is not None
        return self.first_id, self.second_id

    @property
    def scores(self) -> tuple[int, int]:
        return self.first_score or 0, self.second_score or 0

    @property
    def corrected(self) -> "Correction | None":
        return getattr(self, "correction", None)

    @property
    def result(self) -> Result | None:
        """What the table counts. None for a bye, and while the game runs."""
        if not (correction := self.corrected):
            return self.result_as_played
        loser = None if correction.loser is None else self.players[correction.loser]
        scores = correction.first_score, correction.second_score
        return Result(self.players, scores, Ended(correction.ended), loser)

    @property
    def result_as_played(self) -> Result | None:
        if self.absent:
            ended = Ended.FORFEIT
            winner = {"first": 1, "second": 0}.get(self.absent)
        elif self.ending:
            ended = Ended(self.ending) if self.ending in list(Ended) else Ended.BOARD
            winner = self.winner
        else:
            return None
        if not ended.has_loser:
            return Result(self.players, self.scores, ended)
        if winner is None:
            return Result(self.players, self.scores, Ended.BOTH_FORFEIT)
        return Result(self.players, self.scores, ended, self.players[1 - winner])


class Correction(models.Model):
    """An organiser's result for a pairing, which the table counts in place of the game's."""

    pairing = models.OneToOneField(Pairing, models.CASCADE, related_name="correction")
    ended = models.CharField(max_length=16)
    first_score = models.IntegerField()
    second_score = models.IntegerField()
    loser = models.PositiveSmallIntegerField(null=True)  # 0 or 1: the side that gave up
    reason = models.CharField(_("reason"), max_length=200)
    made_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.reason
