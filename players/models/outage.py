from django.db import models


class Heartbeat(models.Model):
    """When one part of the site last showed that it works."""

    class Part(models.TextChoices):
        WEB = "web"
        SWEEP = "sweep"

    part = models.CharField(primary_key=True, max_length=16, choices=Part)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.part} at {self.at}"


class Outage(models.Model):
    """A stretch of ten minutes or more in which nobody could play."""

    began = models.DateTimeField(unique=True)
    ended = models.DateTimeField(db_index=True)

    class Meta:
        ordering = ["began"]

    def __str__(self) -> str:
        return f"{self.began} to {self.ended}"
