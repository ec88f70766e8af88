import secrets
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models.player import Player


def new_link_token() -> str:
    return secrets.token_urlsafe(12)


class Friendship(models.Model):
    """One side of a friendship. The other side has a row too, so a player's list is one look-up."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="friendships", db_index=False)
    friend = models.ForeignKey(Player, models.CASCADE, related_name="+")
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint("player", "friend", name="one_friendship_per_pair"),
            models.CheckConstraint(condition=~Q(player=F("friend")), name="friend_is_another"),
        ]

    def __str__(self) -> str:
        return f"{self.player} is friends with {self.friend}"


class FriendRequest(models.Model):
    sender = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    recipient = models.ForeignKey(Player, models.CASCADE, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("sender", "recipient", name="one_request_per_pair")]

    def __str__(self) -> str:
        return f"{self.sender} asked {self.recipient}"


class FriendLink(models.Model):
    """A player's personal link. Whoever holds it can become their friend without asking."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=16, unique=True, default=new_link_token)

    def __str__(self) -> str:
        return f"Link of {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("players:friend_link", args=[self.token])


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("player", "blocked", name="one_block_per_pair")]

    def __str__(self) -> str:
        return f"{self.player} blocked {self.blocked}"


class FriendGroupQuerySet(models.QuerySet["FriendGroup"]):
    def with_member(self, player: Player) -> Self:
        return self.filter(memberships__player=player)

    def organised_by(self, player: Player) -> Self:
        return self.filter(memberships__player=player, memberships__is_organiser=True)


class FriendGroup(models.Model):
    """A family or club, with its own table. Its owner is one of its organisers."""

    name = models.CharField(_("name"), max_length=40)
    owner = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("owner"))
    token = models.CharField(max_length=16, unique=True, default=new_link_token, editable=False)
    announcement = models.TextField(_("announcement"), max_length=1000, blank=True, default="")
    admits_newcomers = models.BooleanField(
        _("its link lets newcomers sign up"),
        default=False,
        help_text=_("Matters only while sign-up is by invitation."),
    )

    objects = FriendGroupQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        verbose_name = _("group of players")
        verbose_name_plural = _("groups of players")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.pk])

    def has_member(self, player: Player) -> bool:
        return self.memberships.filter(player=player).exists()

    def is_organiser(self, player: Player) -> bool:
        return self.memberships.filter(player=player, is_organiser=True).exists()


class Membership(models.Model):
    group = models.ForeignKey(
        FriendGroup, models.CASCADE, related_name="memberships", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    since = models.DateTimeField(default=timezone.now)
    is_organiser = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("group", "player", name="one_membership_per_group")]

    def __str__(self) -> str:
        return f"{self.player} in {self.group}"


class Newcomer(models.Model):
    """Someone who signed up by a group's link and has yet to sign in, in whichever browser."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=16)
    destination = models.CharField(max_length=200, blank=True)  # if not the group's page

    def __str__(self) -> str:
        return f"{self.player} is new"
