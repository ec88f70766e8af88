"""A competition as it stands, held until the transaction ends."""

from django.utils.translation import gettext as _

from competitions.models import Competition, Division
from core.refusals import Refused
from players.models import Player


def locked(competition: Competition) -> Competition:
    current = Competition.objects.select_for_update(no_key=True).filter(pk=competition.pk).first()
    if current is None:
        raise Refused(_("This competition no longer exists."), "competition_gone")
    return current


def locked_by_organiser(player: Player, competition: Competition) -> Competition:
    current = locked(competition)
    if not current.is_organiser(player):
        raise Refused(_("Only an organiser can do that."), "not_organiser")
    return current


def lock_division(division: Division) -> None:
    division.refresh_from_db(
        fields=["stage", "drawn"], from_queryset=Division.objects.select_for_update(no_key=True)
    )
