"""The rows that every database needs, put there after each `migrate`."""

import io
from typing import Any

from django.apps import AppConfig
from django.apps import apps as all_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.db import connection

from words.editions import install_shipped_lists

EDITORS = "Editors"
_EDITORS_MAY = [
    "view_dictionary",
    "view_edition",
    "view_proposal",
    "change_proposal",
    "view_blockedword",
    "add_blockedword",
    "change_blockedword",
    "delete_blockedword",
]


def install(app_config: AppConfig, apps: Apps = all_apps, **kwargs: Any) -> None:
    try:
        apps.get_model("words", "Edition")
    except LookupError:  # this app's migrations are not applied
        return
    install_shipped_lists()
    # The receiver that makes permissions may be connected after this one.
    create_permissions(app_config, verbosity=0, apps=apps)
    editors, _ = Group.objects.get_or_create(name=EDITORS)
    editors.permissions.add(
        *Permission.objects.filter(content_type__app_label="words", codename__in=_EDITORS_MAY)
    )


def migrate_if_new() -> None:
    """Lets a command run before the site's first start. An existing database is left alone."""
    if not connection.introspection.table_names():
        call_command("migrate", interactive=False, verbosity=0, stdout=io.StringIO())
