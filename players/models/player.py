from datetime import date, datetime, timedelta
from typing import ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players import names


class PlayerManager(UserManager["Player"]):
    use_in_migrations = False

    def people(self) -> models.QuerySet["Player"]:
        """Accounts that can be found and written to: no bots, none suspended or deleted."""
        return self.filter(is_active=True, bot_level__isnull=True)

    def named(self, name: str) -> "Player | None":
        """The person with this name, in any letter case."""
        by_name = self.people().alias(lower_name=Lower("username"))
        return by_name.filter(lower_name=name.strip().lower()).first()

    def lock(self, *ids: int) -> None:
        """Lock those players, in id order so that transactions cannot deadlock on them."""
        list(self._to_lock(ids).values_list("pk"))

    def locked(self, *ids: int) -> list["Player"]:
        """Those players as they stand once `lock` has them."""
        return list(self._to_lock(ids))

    def _to_lock(self, ids: tuple[int, ...]) -> models.QuerySet["Player"]:
        return self.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")


class Player(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("name"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=names.VALIDATORS,
        error_messages={"unique": _("That name is taken.")},
    )
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    language = models.CharField(_("language"), max_length=8, blank=True)
    # What their browser last asked for. Notices are worded with no request at hand.
    browser_language = models.CharField(max_length=8, blank=True, editable=False)
    # The date reached before the last change of time zone.
    earliest_date = models.DateField(null=True, editable=False)
    bot_level = models.PositiveSmallIntegerField(null=True, editable=False)
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="player_name_unique_in_any_case",
                violation_error_message=_("That name is taken."),
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """What other players see."""
        return gettext("Former player") if self.deleted_at else self.username

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    @property
    def is_bot(self) -> bool:
        return self.bot_level is not None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    def today(self, now: datetime) -> date:
        """This player's date, which never goes backwards."""
        return max(now.astimezone(self.zone).date(), self.earliest_date or date.min)


class ZoneChange(models.Model):
    """A move to another time zone. Streaks read these, so that moving never costs one."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="zone_changes")
    at = models.DateTimeField()
    zone_before = models.CharField(max_length=64)
    date_before = models.DateField()
    date_after = models.DateField()

    class Meta:
        ordering = ["at"]

    def __str__(self) -> str:
        return f"{self.player} left {self.zone_before}"

    @property
    def skipped_dates(self) -> list[date]:
        """The dates that this move cut short or jumped over."""
        days = (self.date_after - self.date_before).days
        return [self.date_before + timedelta(day) for day in range(days)]
