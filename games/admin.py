"""The queue of reports, and games to look at. Staff play too, so no secret is shown early."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import Case, Count, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.batches import paced
from core.refusals import Refused
from games.display.clock import describe_clock
from games.display.moves import move_lines
from games.models import Game, Report, Seat
from games.rules.bag import seed_hash
from games.services import reports
from players.admin.photos import photo_of, photo_tag
from players.http.requests import player_of
from players.models import Player

_HIDDEN = _("Hidden until the game has ended")


def _as_list(lines: Iterable[object]) -> str:
    items = format_html_join("", "<div>{}</div>", ((line,) for line in lines))
    return format_html("{}", items or _("None"))


@admin.register(Game)
class GameAdmin(admin.ModelAdmin[Game]):
    """Read-only: a game follows from its moves, and only its players make those."""

    list_display = ["id", "players", "dictionary", "step", "started_at", "deadline", "ending"]
    list_filter = [("ended_at", admin.EmptyFieldListFilter), "language"]
    search_fields = ["=seats__player__username"]
    search_help_text = _("A player’s whole name.")
    show_full_result_count = False
    view_on_site = False
    fields = readonly_fields = (
        "players",
        "dictionary",
        "clock_in_words",
        "check_words",
        "started_at",
        "deadline",
        "ended_at",
        "ending",
        "history",
        "racks",
        "tiles_in_bag",
        "hash_of_seed",
        "secret_seed",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.select_related("edition__dictionary").with_seats().order_by("-pk")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    has_delete_permission = has_change_permission

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        return " – ".join(f"{seat.player.marked_name} ({seat.score})" for seat in game.pair)

    @admin.display(description=_("dictionary"))
    def dictionary(self, game: Game) -> str:
        return str(game.edition.dictionary)

    @admin.display(description=_("Clock"))
    def clock_in_words(self, game: Game) -> str:
        return describe_clock(game.clock)

    @admin.display(description=_("Moves"))
    def history(self, game: Game) -> str:
        moves = list(game.moves.filter(step__lt=game.step))
        return _as_list(
            f"{line.sentence} ({' '.join(move.tiles)})"
            if line.swapped and game.is_over
            else line.sentence
            for move, line in zip(moves, move_lines(game, moves), strict=True)
        )

    @admin.display(description=_("Racks"))
    def racks(self, game: Game) -> str:
        return _as_list(map(_rack, game.pair)) if game.is_over else str(_HIDDEN)

    @admin.display(description=_("tiles in bag"))
    def tiles_in_bag(self, game: Game) -> str:
        return f"{len(game.bag)}: {' '.join(game.bag) if game.is_over else _HIDDEN}"

    @admin.display(description=_("hash of seed"))
    def hash_of_seed(self, game: Game) -> str:
        return seed_hash(bytes(game.seed))

    @admin.display(description=_("seed"))
    def secret_seed(self, game: Game) -> str:
        return bytes(game.seed).hex() if game.is_over else str(_HIDDEN)


def _rack(seat: Seat) -> str:
    return f"{seat.player.marked_name}: {' '.join(seat.rack)}"


def _link_to(player: Player, viewer: Player) -> str:
    """To the most that `viewer` may open: the account, else the profile, else nothing."""
    if viewer.has_perm("players.view_player") or viewer.has_perm("players.change_player"):
        path = reverse("admin:players_player_change", args=[player.pk])
    elif player.is_active:
        path = reverse("profile", args=[player.username])
    else:
        return player.marked_name
    return format_html('<a href="{}">{}</a>', path, player.marked_name)


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    """Waiting reports come first, the oldest on top."""

    change_form_template = "games/admin_report.html"
    actions = ["suspend", "dismiss"]
    list_display = ["__str__", "about", "verdict", "reported", "reporter", "reason", "made_at"]
    list_filter = ["verdict"]
    list_select_related = ["reported", "reporter"]
    search_fields = ["=reported__username", "=reporter__username"]
    readonly_fields = (
        "reported_player",
        "reporting_player",
        "reason",
        "profile_then",
        "profile_now",
        "copy_of_chat",
        "reported_game",
        "made_at",
        "all_reports_against_them",
        "verdict",
        "judge",
        "judged_at",
    )

    def get_fields(self, request: HttpRequest, obj: Report | None = None) -> Any:
        of_chat = {"copy_of_chat", "reported_game"}
        left_out = {"profile_then", "profile_now"} if obj and obj.game_id else of_chat
        return [name for name in self.readonly_fields if name not in left_out]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        # Nobody learns here who has reported them.
        return super().get_queryset(request).exclude(reported=player_of(request))

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Report | None:
        if report := super().get_object(request, object_id, from_field):
            # Django gives a read-only field no request, and its links depend on who is looking.
            report.viewer = player_of(request)
        return report

    def get_ordering(self, request: HttpRequest) -> Any:
        waited = Case(When(verdict=Report.Verdict.WAITING, then="made_at"))
        return [waited.asc(nulls_last=True), "-made_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        return False

    @admin.display(description=_("reported"))
    def reported_player(self, report: Report) -> str:
        return _link_to(report.reported, report.viewer)

    @admin.display(description=_("reporter"))
    def reporting_player(self, report: Report) -> str:
        return _link_to(report.reporter, report.viewer)

    @admin.display(description=_("decided by"))
    def judge(self, report: Report) -> str:
        return report.judged_by.marked_name if report.judged_by else "-"

    @admin.display(description=_("game"))
    def reported_game(self, report: Report) -> str:
        if not report.viewer.has_perm("games.view_game"):
            return str(report.game)
        path = reverse("admin:games_game_change", args=[report.game_id])
        return format_html('<a href="{}">{}</a>', path, report.game)

    @admin.display(description=_("about"))
    def about(self, report: Report) -> str:
        return str(_("Chat") if report.game_id else _("Profile"))

    @admin.display(description=_("Profile when reported"))
    def profile_then(self, report: Report) -> str:
        return _as_list(filter(None, [photo_tag(report.photo), report.display_name]))

    @admin.display(description=_("Profile now"))
    def profile_now(self, report: Report) -> str:
        return _as_list(filter(None, [photo_of(report.reported), report.reported.display_name]))

    @admin.display(description=_("Chat"))
    def copy_of_chat(self, report: Report) -> str:
        """Under today's names, as the rest of the page is; a deleted account's is the copy's."""
        names = {
            one.pk: one.marked_name
            for one in (report.reported, report.reporter)
            if not one.deleted_at
        }
        return _as_list(
            f"{datetime.fromisoformat(line['sent_at']):%Y-%m-%d %H:%M} UTC,"
            f" {names.get(line['sender'], line['name'])}: {line['text']}"
            for line in report.chat
        )

    @admin.display(description=_("all reports against them"))
    def all_reports_against_them(self, report: Report) -> str:
        counts = report.reported.reports_against.values_list("verdict").annotate(Count("pk"))
        return ", ".join(
            f"{Report.Verdict(verdict).label}: {count}"
            for verdict, count in counts.order_by("verdict")
        )

    @admin.action(description=_("Suspend the reported players"), permissions=["change"])
    def suspend(self, request: HttpRequest, chosen: Iterable[Report]) -> None:
        self._judge(request, chosen, reports.suspend, _("%(name)s is suspended."))

    @admin.action(description=_("Dismiss the reports"), permissions=["change"])
    def dismiss(self, request: HttpRequest, chosen: Iterable[Report]) -> None:
        self._judge(
            request, chosen, reports.dismiss, _("The report against %(name)s is dismissed.")
        )

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        """Nothing is edited: saving the row could only undo another judge's verdict."""

    def response_change(self, request: HttpRequest, obj: Report) -> HttpResponse:
        if "_suspend" in request.POST:
            self.suspend(request, [obj])
        elif "_remove" in request.POST:
            photo, name = "photo" in request.POST, "display_name" in request.POST
            remove = partial(reports.remove, photo=photo, display_name=name)
            done = _("That is removed from the profile of %(name)s.")
            self._judge(request, [obj], remove, done)
        elif "_dismiss" in request.POST:
            self.dismiss(request, [obj])
        return redirect("admin:games_report_changelist")

    def _judge(
        self,
        request: HttpRequest,
        chosen: Iterable[Report],
        give_verdict: Callable[[Report, Player], None],
        done: StrOrPromise,
    ) -> None:
        for report in paced(chosen):
            try:
                give_verdict(report, player_of(request))
            except Refused as refusal:
                self.message_user(request, f"{report}: {refusal}", messages.WARNING)
            else:
                self.message_user(request, done % {"name": report.reported.marked_name})
