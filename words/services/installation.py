"""The rows that every database needs, put there after each `migrate`."""

import io
from typing import Any

from django.apps import AppConfig
from django.apps import apps as all_apps
from django.apps.registry import Apps
from django.core.management import call_command
from django.db import connection

from core.staff_groups import EDITORS, grant
from words.services.revising import install_shipped_lists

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
    grant(EDITORS, "words", _EDITORS_MAY, apps)


def migrate_if_new() -> None:
    """Lets a command run before the site's first start. An existing database is left alone."""
    if not connection.introspection.table_names():
        call_command("migrate", interactive=False, verbosity=0, stdout=io.StringIO())
