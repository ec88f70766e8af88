from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.game import Game
from players.models import Player


class ChatMessage(models.Model):
    """Read by the game's two players, and by staff once one of them has reported the other."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="chat")
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_messages"
    )
    text = models.TextField()
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Message {self.pk} in game {self.game_id}"

    def as_copy(self) -> dict[str, int | str]:
        """A line of `Report.chat`."""
        return {
            "sender": self.sender_id,
            "name": self.sender.username,
            "text": self.text,
            "sent_at": self.sent_at.isoformat(),
        }


class Report(models.Model):
    """A player's complaint about a chat or a profile, which waits in the admin for a verdict."""

    class Verdict(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        DISMISSED = "dismissed", _("Dismissed")
        REMOVED = "removed", _("Photo or display name removed")
        SUSPENDED = "suspended", _("Suspended")

    # None for a report of a profile.
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, related_name="reports", verbose_name=_("game")
    )
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="reports_made",
        verbose_name=_("reporter"),
    )
    reported = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="reports_against",
        verbose_name=_("reported"),
    )
    reason = models.TextField(_("reason"), blank=True)
    # The game's messages up to the verdict. A copy, since deleting an account deletes its own.
    chat = models.JSONField(default=list)
    # Copies, since a profile can be changed back. The photo is kept only until the verdict.
    display_name = models.TextField(blank=True)
    photo = models.BinaryField(default=b"")
    made_at = models.DateTimeField(_("created"), default=timezone.now)
    verdict = models.CharField(_("verdict"), max_length=9, choices=Verdict, default=Verdict.WAITING)
    judged_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("decided by"),
    )
    judged_at = models.DateTimeField(_("decided"), null=True)

    viewer: Player  # Not stored: who has it open in the admin.

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        constraints = [
            models.UniqueConstraint(
                fields=["game", "reporter"],
                condition=models.Q(verdict="waiting"),
                name="one_waiting_report_a_seat",
            )
        ]

    def __str__(self) -> str:
        return _("Report %(number)s") % {"number": self.pk}
