"""The rows that every database needs, put there after each `migrate`."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as all_apps
from django.apps.registry import Apps
from django.core.exceptions import FieldDoesNotExist

from core.staff_groups import EDITORS, grant
from puzzles.models import PoolAnswer
from puzzles.rules.languages import LANGUAGES

_EDITORS_MAY = [
    "view_puzzle",
    "add_puzzle",
    "change_puzzle",
    "delete_puzzle",
    "view_poolanswer",
    "add_poolanswer",
    "change_poolanswer",
]


def install(app_config: AppConfig, apps: Apps = all_apps, **kwargs: Any) -> None:
    try:
        apps.get_model("puzzles", "PoolAnswer")._meta.get_field("language")
    except (LookupError, FieldDoesNotExist):  # this app's migrations are not all applied
        return
    # An answer is retired, never deleted, so this brings none back that an editor turned down.
    present = set(PoolAnswer.objects.values_list("language", "word"))
    PoolAnswer.objects.bulk_create(
        [
            PoolAnswer(language=code, word=word)
            for code, language in LANGUAGES.items()
            for word in language.answers
            if (code, word) not in present
        ],
        ignore_conflicts=True,
    )
    grant(EDITORS, "puzzles", _EDITORS_MAY, apps)
