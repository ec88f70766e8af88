"""The groups of staff that a site starts with. Each app grants its share after `migrate`."""

from django.apps import apps as all_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

EDITORS = "Editors"
MODERATORS = "Moderators"


def grant(group: str, app: str, codenames: list[str], apps: Apps) -> None:
    # The receiver that makes permissions may be connected after the caller.
    create_permissions(all_apps.get_app_config(app), verbosity=0, apps=apps)
    Group.objects.get_or_create(name=group)[0].permissions.add(
        *Permission.objects.filter(content_type__app_label=app, codename__in=codenames)
    )
