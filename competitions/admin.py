"""Competitions, to look at. They are run from their own pages, which keep to the rules."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from competitions.models import Competition, Entry, Season


class _Seasons(admin.TabularInline[Season, Competition]):
    model = Season
    fields = ["number", "stage", "started_at", "ends_at"]
    ordering = ["-number"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


@admin.register(Competition)
class CompetitionAdmin(admin.ModelAdmin[Competition]):
    list_display = ["name", "kind", "group", "dictionary", "entrants", "starts_at", "ended_at"]
    list_filter = ["kind", ("group", admin.EmptyFieldListFilter)]
    list_select_related = ["group", "dictionary"]
    search_fields = ["name"]
    fields = ["name", "kind", "group", "dictionary", "clock", "created_at", "starts_at", "ended_at"]
    inlines = [_Seasons]
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Competition]:
        """Staff are outsiders to a group too, except for a superuser."""
        shown = Competition.objects.all()
        if not getattr(request.user, "is_superuser", False):
            shown = shown.filter(group=None)
        active = Count("entries", filter=Q(entries__status=Entry.Status.ACTIVE))
        return shown.annotate(active_entries=active).order_by("-pk")

    @admin.display(description=_("entrants"))
    def entrants(self, competition: Any) -> int:
        return int(competition.active_entries)

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Django looks for the competition before it asks who is looking."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        return super().history_view(request, *args, **kwargs)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
