from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.urls import URLPattern, path
from django.views.decorators.debug import sensitive_post_parameters

from puzzles.admin import actions, calendar, files, trial, workbench
from puzzles.models import Puzzle


class PuzzleAdmin(admin.ModelAdmin[Puzzle]):
    """Only its history page is stock. The stock list would let a URL filter by answer."""

    def get_urls(self) -> list[URLPattern]:
        def route(url: str, view: Callable[..., Any], name: str, *needs: str) -> URLPattern:
            permissions = [f"puzzles.{need}_puzzle" for need in ("view", *needs)]
            guarded = permission_required(permissions, raise_exception=True)(view)
            hidden = sensitive_post_parameters()(self.admin_site.admin_view(guarded))
            return path(url, hidden, name=f"puzzles_puzzle_{name}")

        return [
            route("", calendar.calendar, "changelist"),
            route("fill/", calendar.fill, "fill", "add"),
            route("uncover/", calendar.uncover, "uncover"),
            route("import/", files.upload, "import", "add", "change"),
            route("export/", files.download, "export"),
            route("add/", workbench.add, "add", "add", "change"),
            route("<int:pk>/change/", workbench.change, "change"),
            route("<int:pk>/uncover/", actions.uncover, "uncover_one"),
            route("<int:pk>/move/", actions.move, "move", "change"),
            route("<int:pk>/replace/", actions.replace, "replace", "change"),
            route("<int:pk>/withdraw/", actions.withdraw, "withdraw", "change"),
            route("<int:pk>/delete/", actions.delete, "delete", "delete"),
            route("<int:pk>/test-play/", trial.play, "trial"),
            route("<int:pk>/test-play/start/", trial.start, "trial_start"),
            route("<str:object_id>/history/", self.history_view, "history"),
        ]
