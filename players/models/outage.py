from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import ClassVar

from django.db import models
from django.db.models import F
from django.utils.translation import gettext_lazy as _

from core.prepared import prepared


class Heartbeat(models.Model):
    """When one part of the site last showed that it works."""

    class Part(models.TextChoices):
        WEB = "web"
        SWEEP = "sweep"
        NOTICES = "notices"
        SLOW = "slow"

    part = models.CharField(primary_key=True, max_length=16, choices=Part)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.part} at {self.at}"


class _Outages(models.Manager["Outage"]):
    def since(self, moment: datetime) -> list["Outage"]:
        """Those that ended after `moment`, earliest first."""
        return _since(self, moment)

    def ever(self) -> list["Outage"]:
        return _ever(self)


@prepared
def _since(outages: _Outages, moment: datetime) -> models.QuerySet["Outage"]:
    return outages.filter(ended__gt=moment)


@prepared
def _ever(outages: _Outages) -> models.QuerySet["Outage"]:
    return outages.all()


class _LongOutages(_Outages):
    def get_queryset(self) -> models.QuerySet["Outage"]:
        return super().get_queryset().filter(ended__gte=F("began") + Outage.LONG)


class Outage(models.Model):
    """A stretch of more than 30 seconds in which nobody could play."""

    began = models.DateTimeField(_("began"), unique=True)
    ended = models.DateTimeField(_("ended"), db_index=True)

    # Live clocks stop for every outage. All else counts only those of ten minutes or more.
    LONG = timedelta(minutes=10)
    every: ClassVar[_Outages] = _Outages()
    objects: ClassVar[_LongOutages] = _LongOutages()

    class Meta:
        ordering = ["began"]
        verbose_name = _("outage")
        verbose_name_plural = _("outages")

    def __str__(self) -> str:
        return f"{self.began} – {self.ended}"


def with_down_time(
    deadline: datetime, counted_from: datetime, outages: Iterable[Outage]
) -> datetime:
    """`deadline`, put off by the down time between `counted_from` and itself."""
    for outage in outages:
        if outage.ended > counted_from and outage.began < deadline:
            deadline += outage.ended - max(outage.began, counted_from)
    return deadline
