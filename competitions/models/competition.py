from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.rules.clocks import CLOCKS
from players.models import FriendGroup, Membership, Player

if TYPE_CHECKING:
    from competitions.models.season import Season

RUNS_THE_SITES_OWN = "competitions.change_competition"


class CompetitionQuerySet(models.QuerySet["Competition"]):
    def visible_to(self, player: Player) -> "CompetitionQuerySet":
        """The site's own, and those of the player's groups."""
        groups = Membership.objects.filter(player=player).values("group")
        return self.filter(Q(group=None) | Q(group__in=groups))

    def unfinished(self) -> "CompetitionQuerySet":
        return self.filter(ended_at=None)


class Competition(models.Model):
    """A league, or a tournament. A tournament has one season, of one division."""

    class Kind(models.TextChoices):
        LEAGUE = "league", _("League")
        ROUND_ROBIN = "round_robin", _("Round robin")
        SWISS = "swiss", _("Swiss")

    name = models.CharField(_("name"), max_length=60)
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    # Null for the site's own.
    group = models.ForeignKey(
        FriendGroup, models.CASCADE, null=True, related_name="competitions", verbose_name=_("group")
    )
    dictionary = models.ForeignKey(
        "words.Dictionary", models.PROTECT, related_name="+", verbose_name=_("dictionary")
    )
    random_board = models.BooleanField(_("random board"), default=False)
    clock = models.CharField(_("clock"), max_length=16)
    admits_bots = models.BooleanField(_("admits bots"), default=False, db_default=False)

    season_days = models.PositiveSmallIntegerField(_("days in a season"), default=14)
    rest_days = models.PositiveSmallIntegerField(_("days between seasons"), default=2)
    rounds = models.PositiveSmallIntegerField(_("rounds"), default=0)  # of a Swiss
    break_minutes = models.PositiveIntegerField(_("minutes between rounds"), default=0)

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    # When the next season is due. Null while one is on, or until an organiser gives the word.
    starts_at = models.DateTimeField(_("next start"), null=True)
    last_season = models.BooleanField(default=False)  # no other is to follow the one that is on
    ended_at = models.DateTimeField(_("ended"), null=True)

    objects = CompetitionQuerySet.as_manager()

    class Meta:
        verbose_name = _("competition")
        verbose_name_plural = _("competitions")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("competitions:competition", args=[self.pk])

    @property
    def topic(self) -> str:
        return f"competition:{self.pk}"

    @property
    def is_league(self) -> bool:
        return self.kind == self.Kind.LEAGUE

    @property
    def is_live(self) -> bool:
        return CLOCKS[self.clock].is_live

    def admits(self, player: Player) -> bool:
        return self.admits_bots or not player.declared_bot

    def latest_season(self) -> "Season | None":
        return self.seasons.order_by("number").last()

    def is_organiser(self, player: Player) -> bool:
        if self.group:
            return self.group.is_organiser(player)
        return player.is_staff and player.has_perm(RUNS_THE_SITES_OWN)


class EntryQuerySet(models.QuerySet["Entry"]):
    def active(self) -> "EntryQuerySet":
        return self.filter(status=Entry.Status.ACTIVE)

    def removed(self) -> "EntryQuerySet":
        return self.filter(status=Entry.Status.REMOVED)

    def eligible(self) -> "EntryQuerySet":
        """The active ones whose player can still play there."""
        return self.active().filter(self._can_play())

    def departed(self) -> "EntryQuerySet":
        """The active ones whose player has been suspended or has left the group."""
        return self.active().exclude(self._can_play())

    def _can_play(self) -> Q:
        member = Membership.objects.filter(
            group=OuterRef("competition__group"), player=OuterRef("player")
        )
        return Q(player__is_active=True) & (Q(competition__group=None) | Q(Exists(member)))


class Entry(models.Model):
    """A player's wish to take part. In a league it carries over from season to season."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"  # too many games lost on time or by forfeit
        REMOVED = "removed"  # by an organiser, and kept out until one lets them back

    competition = models.ForeignKey(
        Competition, models.CASCADE, related_name="entries", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    entered_at = models.DateTimeField(default=timezone.now)
    # The number of the latest season that they sat out, or will.
    rests_in = models.PositiveIntegerField(null=True)
    checked_in_at = models.DateTimeField(null=True)  # set while present at a live tournament

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("competition", "player", name="one_entry_each")]

    def __str__(self) -> str:
        return f"{self.player} in {self.competition}"

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE
