from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Count, Model, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from words.models import BlockedWord, Dictionary, Edition, Proposal
from words.services import proposals, removals


def _warn(request: HttpRequest, notes: list[str]) -> None:
    for note in notes:
        messages.warning(request, note)


@contextmanager
def _changing_blocklist(request: HttpRequest, languages: Iterable[str]) -> Iterator[None]:
    assert isinstance(request.user, AbstractBaseUser)
    with removals.changing_blocklist(request.user, languages) as notes:
        yield
    _warn(request, notes)


class _KeptForEver:
    """Commands and players make these rows, and games rest on them."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(Dictionary)
class DictionaryAdmin(_KeptForEver, admin.ModelAdmin[Dictionary]):
    list_display = ["code", "name", "language", "current__size", "shipped"]
    list_select_related = ["current"]
    ordering = ["code"]
    readonly_fields = ["code", "language", "current"]

    def save_model(self, request: HttpRequest, obj: Dictionary, form: object, change: bool) -> None:
        """An editor may have made a newer edition current since this row was read."""
        obj.save(update_fields=["name", "shipped"])


@admin.register(Edition)
class EditionAdmin(_KeptForEver, admin.ModelAdmin[Edition]):
    list_display = ["dictionary", "created_at", "size"]
    list_filter = ["dictionary"]
    fields = ["dictionary", "created_at", "size", "added", "removed"]
    ordering = ["-created_at"]

    def has_change_permission(self, request: HttpRequest, obj: Edition | None = None) -> bool:
        return False


@admin.register(BlockedWord)
class BlockedWordAdmin(admin.ModelAdmin[BlockedWord]):
    list_display = ["word", "language", "blocked", "note"]
    list_filter = ["language", "blocked"]
    search_fields = ["word"]
    ordering = ["language", "word"]

    def save_model(self, request: HttpRequest, obj: BlockedWord, form: Any, change: bool) -> None:
        was = form.initial["language"] if change else obj.language
        with _changing_blocklist(request, [was, obj.language]):
            super().save_model(request, obj, form, change)

    def delete_model(self, request: HttpRequest, obj: BlockedWord) -> None:
        with _changing_blocklist(request, [obj.language]):
            super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[BlockedWord]) -> None:
        with _changing_blocklist(request, queryset.values_list("language", flat=True)):
            super().delete_queryset(request, queryset)


@admin.register(Proposal)
class ProposalAdmin(_KeptForEver, admin.ModelAdmin[Proposal]):
    list_display = ["checker", "kind", "dictionary", "players_asking", "reason", "player", "status"]
    list_display_links = None
    list_filter = ["status", "kind", "dictionary"]
    list_select_related = ["dictionary", "player"]
    search_fields = ["word"]
    ordering = ["created_at"]
    readonly_fields = [field.name for field in Proposal._meta.fields]
    actions = ["accept", "decline"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Proposal]:
        same = {name: OuterRef(name) for name in ("dictionary", "word", "kind", "status")}
        asking = Proposal.objects.filter(**same).values("word").annotate(players=Count("pk"))
        return super().get_queryset(request).annotate(asking=Subquery(asking.values("players")))

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, object] | None = None
    ) -> HttpResponse:
        """Opens on the queue. Choosing "All" in the filter comes from this page, and stays."""
        from_here = request.path in request.headers.get("Referer", "")
        if request.method == "GET" and not request.GET and not from_here:
            return redirect(f"{request.path}?status__exact={Proposal.Status.OPEN}")
        return super().changelist_view(request, extra_context)

    @admin.display(description=_("players"), ordering="asking")
    def players_asking(self, proposal: Proposal) -> int:
        return int(vars(proposal)["asking"])

    @admin.display(description=_("word"), ordering="word")
    def checker(self, proposal: Proposal) -> str:
        query = urlencode({"word": proposal.word})
        return format_html('<a href="{}?{}">{}</a>', reverse("words:check"), query, proposal.word)

    @admin.action(description=_("Accept: change the dictionary"), permissions=["change"])
    def accept(self, request: HttpRequest, queryset: QuerySet[Proposal]) -> None:
        count = self._decide(request, queryset, accept=True)
        message = ngettext(
            "%(count)d change is accepted, and holds for new games and puzzles.",
            "%(count)d changes are accepted, and hold for new games and puzzles.",
            count,
        )
        self.message_user(request, message % {"count": count})

    @admin.action(description=_("Decline"), permissions=["change"])
    def decline(self, request: HttpRequest, queryset: QuerySet[Proposal]) -> None:
        count = self._decide(request, queryset, accept=False)
        message = ngettext(
            "%(count)d change is declined.", "%(count)d changes are declined.", count
        )
        self.message_user(request, message % {"count": count})

    def _decide(self, request: HttpRequest, queryset: QuerySet[Proposal], *, accept: bool) -> int:
        assert isinstance(request.user, AbstractBaseUser)
        ids = list(queryset.filter(status=Proposal.Status.OPEN).values_list("pk", flat=True))
        if accept:
            _warn(request, proposals.announce_removals(ids, request.user))
        return proposals.decide(ids, request.user, accept=accept)
