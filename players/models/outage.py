from django.db import models
from django.utils.translation import gettext_lazy as _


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

    began = models.DateTimeField(_("began"), unique=True)
    ended = models.DateTimeField(_("ended"), db_index=True)

    class Meta:
        ordering = ["began"]
        verbose_name = _("outage")
        verbose_name_plural = _("outages")

    def __str__(self) -> str:
        return f"{self.began} – {self.ended}"
