from django.db import models


class Tally(models.Model):
    """How many ranked attempts at one puzzle have one score.

    A puzzle has under 200 of these however many play it, so a rank costs the same on any site.
    """

    language = models.CharField(max_length=2)
    date = models.DateField()
    score = models.PositiveSmallIntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["language", "date", "score"], name="one_tally_a_score")
        ]

    def __str__(self) -> str:
        return f"{self.players} scored {self.score} on {self.date}"
