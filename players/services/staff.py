"""The rights that a site starts with, and the one that it must never be without."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as all_apps
from django.apps.registry import Apps
from django.db import transaction
from django.utils.translation import gettext as _

from core.refusals import Refused
from core.staff_groups import MODERATORS, grant
from players.models import Player

_MODERATORS_MAY = {
    "games": ["view_report", "change_report", "view_game"],
    "players": ["view_player", "change_player"],
}


def install_moderators(app_config: AppConfig, apps: Apps = all_apps, **kwargs: Any) -> None:
    try:
        apps.get_model("players", "Player")
    except LookupError:  # this app's migrations are not applied
        return
    for app, codenames in _MODERATORS_MAY.items():
        grant(MODERATORS, app, codenames, apps)


@transaction.atomic
def keep_a_superuser(leaving: Player) -> None:
    """Refuse if the site would have no superuser without `leaving`.

    This locks them and every superuser, so call it in the transaction that takes the right away.
    """
    superusers = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    Player.objects.lock(leaving.pk, *superusers.values_list("pk", flat=True))
    if list(superusers) == [leaving]:
        raise Refused(
            _("%(name)s is this site’s only superuser. Make someone else one first."),
            "only_superuser",
            name=leaving.marked_name,
        )
