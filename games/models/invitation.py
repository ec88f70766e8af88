from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from games.models.game import Game
from games.models.terms import OnTerms, Terms
from games.rules.clocks import NO_TIME
from players.models import Block
from words.models import Dictionary

LOBBY = "lobby"  # the topic of the open challenges, where a live one's maker must be present
LIVE = Q(turn_length=NO_TIME)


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

    def challenges(self) -> "InvitationQuerySet":
        return self.filter(kind=Invitation.Kind.STRANGER)

    def standing_rematch(self, game_id: int) -> "Invitation | None":
        """The invitation to this game's rematch, if one is open or was accepted."""
        asked = self.filter(rematch_of=game_id)
        return (asked.open() | asked.exclude(game=None)).first()


class Invitation(OnTerms):
    """An offer of a game. It outlives its answer, so that a late tap can be told what happened."""

    class Kind(models.TextChoices):
        NAME = "name"
        LINK = "link"
        STRANGER = "stranger"  # a challenge in the lobby

    class Answer(models.TextChoices):
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    kind = models.CharField(max_length=8, choices=Kind)
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations_sent"
    )
    # For a link or a challenge, empty until someone accepts.
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="invitations"
    )
    token = models.CharField(max_length=32, null=True, blank=True, unique=True)  # a link's
    form_key = models.CharField(max_length=32, blank=True)  # tells a form that was sent twice

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="+")
    random_board = models.BooleanField(default=False)
    rematch_of = models.ForeignKey(Game, models.CASCADE, null=True, related_name="rematches")
    sender_starts = models.BooleanField(default=True)
    # A challenge may be kept to one group.
    group = models.ForeignKey("players.FriendGroup", models.CASCADE, null=True, related_name="+")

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
            ),
        ]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("games:join", args=[self.token]) if self.token else reverse("games:list")

    @property
    def terms(self) -> Terms:
        return self._terms(self.dictionary, self.random_board)

    @property
    def is_challenge(self) -> bool:
        return self.kind == self.Kind.STRANGER

    @property
    def has_lapsed(self) -> bool:
        return not self.answer and self.lapses_at <= timezone.now()
