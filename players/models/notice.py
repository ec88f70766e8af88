from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models.player import Player


class NoticeKind(models.TextChoices):
    FRIEND_REQUEST = "friend_request", _("I get a friend request")
    MODERATED = "moderated", _("A moderator removes my photo or display name")


class Notice(models.Model):
    """Something to tell a player. The row stays after it is sent, so that its key stays taken."""

    class Outcome(models.TextChoices):
        SENT = "sent"
        UNWANTED = "unwanted", "no channel chosen"
        OUTDATED = "outdated", "no longer true"
        FAILED = "failed"

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=32)
    key = models.CharField(max_length=100)
    about = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When to try next. Empty once nothing is left to send but gathered mail.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    # The mailbox and devices that have it, which a retry leaves out.
    reached = models.JSONField(default=list)
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)

    # For a kind whose mail is gathered; see players/notices/gathering.py.
    seen = models.BooleanField(default=False)  # on a page, so that it needs no mail
    held_until = models.DateTimeField(null=True)  # empty unless it waits to be mailed
    mailed_at = models.DateTimeField(null=True)  # while it is held, when that was last tried

    class Meta:
        constraints = [models.UniqueConstraint("player", "kind", "key", name="one_notice_per_key")]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="notices_due"),
            models.Index(
                fields=["held_until"], condition=Q(held_until__isnull=False), name="notices_held"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key} for {self.player}"


class NoticeChoice(models.Model):
    """How a player wants one kind of notice. Without a row, the defaults hold."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="notice_choices", db_index=False
    )
    kind = models.CharField(max_length=32)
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
    # The sign-in that it lasts as long as.
    session_key = models.CharField(max_length=40, blank=True, default="")
    added_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Device of {self.player}"


class PushOffer(models.Model):
    """A player has been offered push, or has turned it on, and is not asked again."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="push_offer")
    made_at = models.DateTimeField(default=timezone.now)
    # They were shown how to install the site, so the installed site may finish the offer.
    awaits_install = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Push offered to {self.player}"


class PushKey(models.Model):
    """The site's one VAPID key. Subscriptions are bound to it, so every machine must share it."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "The site's push key"
