"""Deleting an account. Its row stays, emptied, so that opponents keep their games."""

from contextlib import suppress

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import ManyToOneRel, Q
from django.utils import timezone

from competitions.services.entries import withdraw_everywhere
from core.refusals import Refused
from games.models import Game, Invitation, Seat
from games.rules.turns import Resign
from games.services.invitations import end_invitations
from games.services.turns import act
from players.models import FriendRequest, Player
from players.queries.groups import groups_of
from players.services.changes import bump
from players.services.groups import leave_group
from players.services.staff import keep_a_superuser
from puzzles.services import tallies

# Rows that point to a player but are other people's record too. Every other row is deleted.
KEPT = {
    ("competitions.Correction", "made_by"),
    ("competitions.Pairing", "first"),
    ("competitions.Pairing", "second"),
    ("competitions.Place", "player"),
    ("games.Seat", "player"),
    ("games.RatingChange", "player"),
    ("games.Report", "reporter"),  # until `reports.erase_expired`, as is the next
    ("games.Report", "reported"),
    ("games.Report", "judged_by"),
    ("words.Proposal", "decided_by"),
    ("admin.LogEntry", "user"),
}


def delete_account(player: Player) -> None:
    keep_a_superuser(player)
    running = Game.objects.running().played_by(player)
    while True:
        # These rows are locked before players everywhere, so they go ahead of the transaction.
        end_invitations(player)
        Invitation.objects.filter(Q(sender=player) | Q(recipient=player)).delete()
        withdraw_everywhere(player)
        for game_id in running.values_list("pk", flat=True):
            with suppress(Refused):  # It has just ended.
                act(game_id, player, Resign())
        for group in groups_of(player):
            leave_group(player, group)
        with transaction.atomic():
            keep_a_superuser(player)  # which locks them
            if not running.exists() and not groups_of(player).exists():
                _erase(player)
                return


def _relations() -> list[ManyToOneRel]:
    fields = Player._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ManyToOneRel)]


def _erase(player: Player) -> None:
    # Their messages and requests go, and so must the marks that count them.
    opponents = Seat.objects.filter(game__seats__player=player, unread__gt=0)
    bump(
        *opponents.values_list("player", flat=True),
        *FriendRequest.objects.filter(sender=player).values_list("recipient", flat=True),
    )
    opponents.update(unread=0)
    tallies.count_out(player.pk)
    for relation in _relations():
        model, field = relation.field.model, relation.field.name
        if (model._meta.label, field) not in KEPT:
            model._base_manager.filter(**{field: player}).delete()
    player.reports_against.update(display_name="", photo=b"")
    now = timezone.now()
    emptied = Player(pk=player.pk, username=f"deleted {player.pk}", is_active=False, deleted_at=now)
    emptied.declared_bot = player.declared_bot  # or its games would pass for a person's
    emptied.set_unusable_password()
    emptied.save()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=player.pk
    ).update(object_repr=emptied.username)
