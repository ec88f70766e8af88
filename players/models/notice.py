from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models.player import Player


class Notice(models.Model):
    """Something to tell a player. The row stays after it is sent, so that its key stays taken."""

    class Kind(models.TextChoices):
        TURN = "turn", _("It is my turn")
        DEADLINE = "deadline", _("I have 12 hours left to move")
        GAME_END = "game_end", _("A game has ended")
        INVITATION = "invitation", _("I am invited to a game")
        FRIEND_REQUEST = "friend_request", _("I get a friend request")
        STREAK = "streak", _("My Wordif streak is about to lapse")

    class Outcome(models.TextChoices):
        SENT = "sent"
        UNWANTED = "unwanted", "no channel chosen"
        OUTDATED = "outdated", "no longer true"
        FAILED = "failed"

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    key = models.CharField(max_length=100)
    about = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When to try next. Empty once the notice has its outcome.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    # The mailbox and devices that have it, which a retry leaves out.
    reached = models.JSONField(default=list)
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("player", "kind", "key", name="one_notice_per_key")]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="notices_due")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key} for {self.player}"


class NoticeChoice(models.Model):
    """How a player wants one kind of notice. Without a row, the defaults hold."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="notice_choices", db_index=False
    )
    kind = models.CharField(max_length=16, choices=Notice.Kind)
    push = models.BooleanField()
    mail = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint("player", "kind", name="one_choice_per_kind")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.player}"


class PushDevice(models.Model):
    """A browser's web push subscription."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="push_devices")
    endpoint = models.CharField(max_length=2000, unique=True)
    public_key = models.CharField(max_length=100)
    secret = models.CharField(max_length=30)
    added_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Device of {self.player}"


class PushKey(models.Model):
    """The site's one VAPID key. Subscriptions are bound to it, so every machine must share it."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "The site's push key"
