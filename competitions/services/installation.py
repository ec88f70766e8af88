"""The right that a site starts with: moderators run its own competitions."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as all_apps
from django.apps.registry import Apps

from core.staff_groups import MODERATORS, grant


def install(app_config: AppConfig, apps: Apps = all_apps, **kwargs: Any) -> None:
    try:
        apps.get_model("competitions", "Competition")
    except LookupError:  # this app's migrations are not applied
        return
    grant(MODERATORS, "competitions", ["view_competition", "change_competition"], apps)
