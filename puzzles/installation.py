"""The rows that every database needs, put there after each `migrate`."""

from pathlib import Path
from typing import Any

from django.apps import AppConfig
from django.apps import apps as all_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from puzzles.models import PoolAnswer
from words.installation import EDITORS

_EDITORS_MAY = [
    "view_puzzle",
    "add_puzzle",
    "change_puzzle",
    "delete_puzzle",
    "view_poolanswer",
    "add_poolanswer",
    "change_poolanswer",
]


def shipped_answers() -> list[str]:
    lines = (Path(__file__).parent / "data" / "answers.txt").read_text("ascii").splitlines()
    return [line for line in lines if not line.startswith("#")]


def install(app_config: AppConfig, apps: Apps = all_apps, **kwargs: Any) -> None:
    try:
        apps.get_model("puzzles", "PoolAnswer")
    except LookupError:  # this app's migrations are not applied
        return
    # An answer is retired, never deleted, so this brings none back that an editor turned down.
    PoolAnswer.objects.bulk_create(
        [PoolAnswer(word=word) for word in shipped_answers()], ignore_conflicts=True
    )
    create_permissions(app_config, verbosity=0, apps=apps)
    editors, _ = Group.objects.get_or_create(name=EDITORS)
    editors.permissions.add(
        *Permission.objects.filter(content_type__app_label="puzzles", codename__in=_EDITORS_MAY)
    )
