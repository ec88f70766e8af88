from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.game import DEFAULT_TURN, Game
from players.models import Block
from words.models import Dictionary

TURN_LENGTHS = {
    timedelta(hours=24): _("24 hours"),
    DEFAULT_TURN: _("72 hours"),
    timedelta(days=7): _("7 days"),
}


@dataclass(frozen=True, slots=True)
class Terms:
    """What the inviter chooses. Each is a field of `Invitation` by the same name."""

    dictionary: Dictionary
    random_board: bool = False
    turn_length: timedelta = DEFAULT_TURN
    check_words: bool = False

    @classmethod
    def of(cls, game: Game) -> "Terms":
        dictionary = game.edition.dictionary
        return cls(dictionary, game.has_random_board, game.turn_length, game.check_words)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def reachable(self) -> "InvitationQuerySet":
        """Without those that a block, a suspension or a deleted account has voided."""
        sender, recipient = OuterRef("sender"), OuterRef("recipient")
        blocks = Block.objects.filter(
            Q(player=sender, blocked=recipient) | Q(player=recipient, blocked=sender)
        )
        return self.filter(
            ~Exists(blocks),
            Q(recipient=None) | Q(recipient__is_active=True),
            sender__is_active=True,
        )

    def open(self) -> "InvitationQuerySet":
        return self.reachable().filter(answer="", lapses_at__gt=timezone.now())


class Invitation(models.Model):
    """An offer of a game. It outlives its answer, so that a late tap can be told what happened."""

    class Kind(models.TextChoices):
        NAME = "name"
        LINK = "link"
        STRANGER = "stranger"

    class Answer(models.TextChoices):
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    kind = models.CharField(max_length=8, choices=Kind)
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations_sent"
    )
    # For a link or a stranger, empty until someone accepts.
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="invitations"
    )
    token = models.CharField(max_length=32, null=True, blank=True, unique=True)  # a link's
    form_key = models.CharField(max_length=32, blank=True)  # tells a form that was sent twice

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="+")
    random_board = models.BooleanField(default=False)
    turn_length = models.DurationField(default=DEFAULT_TURN)
    check_words = models.BooleanField(default=False)
    rematch_of = models.ForeignKey(Game, models.CASCADE, null=True, related_name="rematches")
    sender_starts = models.BooleanField(default=True)

    sent_at = models.DateTimeField(default=timezone.now)
    lapses_at = models.DateTimeField(db_index=True)
    answer = models.CharField(max_length=9, choices=Answer, blank=True)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")

    objects = InvitationQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["dictionary", "random_board", "sent_at"],
                name="waiting_for_a_stranger",
                condition=Q(kind="stranger", answer=""),
            )
        ]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("games:join", args=[self.token]) if self.token else reverse("games:list")

    @property
    def terms(self) -> Terms:
        return Terms(self.dictionary, self.random_board, self.turn_length, self.check_words)

    @property
    def has_lapsed(self) -> bool:
        return not self.answer and self.lapses_at <= timezone.now()
