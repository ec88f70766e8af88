from datetime import date, datetime, timedelta
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.ids import listed
from core.prepared import prepared
from players.models import names
from players.rules import display_names
from players.rules.faces import Face, Kind


class Theme(models.TextChoices):
    SYSTEM = "system", _("Same as my device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class PlayerManager(UserManager["Player"]):
    use_in_migrations = False

    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        """allauth finds an address only in lower case."""
        return super().normalize_email(email).lower()

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **more: Any
    ) -> "Player":
        """`createsuperuser` explains a `ValidationError`, but checks no constraint itself."""
        Player(username=username, email=email or "").validate_constraints()
        return super().create_superuser(username, email, password, **more)

    def get(self, *conditions: Any, **lookups: Any) -> "Player":
        """Django reads the signed-in player with `get(pk=…)`, for every request."""
        by_id = not conditions and len(lookups) == 1 and type(lookups.get("pk")) is int
        # A relation's manager inherits this, and has conditions of its own.
        if by_id and self is Player.objects and (player := _with_id.first(lookups["pk"])):
            return player
        return super().get(*conditions, **lookups)

    def people(self) -> models.QuerySet["Player"]:
        """Accounts that can be found and written to: no bots, none suspended or deleted."""
        return self.filter(is_active=True, bot_level__isnull=True)

    def named(self, name: str) -> "Player | None":
        """The person with this name, in any letter case."""
        return _named.first(name.strip().lower())

    def lock(self, *ids: int) -> None:
        """Lock those players, in id order so that transactions cannot deadlock on them."""
        list(self._to_lock(ids).values_list("pk"))

    def locked(self, *ids: int) -> list["Player"]:
        """Those players as they stand once `lock` has them."""
        return list(self._to_lock(ids))

    def _to_lock(self, ids: tuple[int, ...]) -> models.QuerySet["Player"]:
        return self.select_for_update(no_key=True).filter(pk__in=listed(ids)).order_by("pk")


@prepared
def _with_id(pk: int) -> models.QuerySet["Player"]:
    return Player.objects.filter(pk=pk)


@prepared
def _named(name: str) -> models.QuerySet["Player"]:
    return Player.objects.people().alias(lower_name=Lower("username")).filter(lower_name=name)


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
    display_name = models.CharField(
        _("display name"), max_length=display_names.MAX_LENGTH, blank=True
    )
    # Names their photo in its address, and is new for each one. Empty if they have none.
    photo_version = models.CharField(max_length=16, blank=True, editable=False)
    theme = models.CharField(_("theme"), max_length=6, choices=Theme, default=Theme.SYSTEM)
    sound = models.BooleanField(_("sound"), default=True)
    vibration = models.BooleanField(_("vibration"), default=True)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    language = models.CharField(_("language"), max_length=8, blank=True)
    # What their browser last asked for. Notices are worded with no request at hand.
    browser_language = models.CharField(max_length=8, blank=True, editable=False)
    # The date reached before the last change of time zone.
    earliest_date = models.DateField(null=True, editable=False)
    # Set only for the site's own computer players.
    bot_level = models.PositiveSmallIntegerField(null=True, editable=False)
    # Someone's account that has said, for good, that a program plays it.
    declared_bot = models.BooleanField(default=False, editable=False)
    deleted_at = models.DateTimeField(null=True, editable=False)
    # When the latest suspension began. It stays when that is lifted.
    suspended_at = models.DateTimeField(null=True, editable=False)
    # When a sign-up that waits for its address to be confirmed is given up.
    confirm_by = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="player_name_unique_in_any_case",
                violation_error_message=_("That name is taken."),
            ),
            models.UniqueConstraint(
                Lower("email"),
                condition=~models.Q(email=""),
                name="one_player_per_address",
                violation_error_message=_("That address already has an account."),
            ),
        ]

    def __str__(self) -> str:
        return self.marked_name

    @property
    def name(self) -> str:
        """The unique name, as other players see it."""
        return gettext("Former player") if self.deleted_at else self.username

    @property
    def marked_name(self) -> str:
        return self.face.marked_name

    @property
    def face(self) -> Face:
        if self.deleted_at:
            former = Kind.FORMER_BOT if self.declared_bot else Kind.FORMER
            return Face(self.pk, self.name, kind=former)
        if self.is_bot:
            return Face(self.pk, self.name, kind=Kind.COMPUTER)
        kind = Kind.DECLARED_BOT if self.declared_bot else Kind.PERSON
        if not self.is_active:  # What got them suspended is not left on show.
            return Face(self.pk, self.name, kind=kind)
        return Face(self.pk, self.name, self.display_name, self.photo_version, kind)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        """Django ends every session when this changes, so a suspension changes it for good."""
        of_password: str = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        if not self.suspended_at:
            return of_password
        moment = str(self.suspended_at.timestamp())
        return salted_hmac(moment, of_password, secret, algorithm="sha256").hexdigest()

    @property
    def is_bot(self) -> bool:
        return self.bot_level is not None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    def today(self, now: datetime) -> date:
        """This player's date, which never goes backwards."""
        return max(now.astimezone(self.zone).date(), self.earliest_date or date.min)


class FormerName(models.Model):
    """A name that its player has given up, and that nobody else can take yet."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=names.MAX_LENGTH)
    given_up_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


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
