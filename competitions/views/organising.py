"""Making a competition, changing it, moving it on, and correcting a result."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.display import overview
from competitions.display.meetings import meetings_of
from competitions.forms import CorrectionForm, LeagueForm, TournamentForm
from competitions.models import Competition
from competitions.models.season import Stage
from competitions.queries.tables import table_of
from competitions.services import corrections, organising
from competitions.views.finding import find_competition, find_pairing, require_organiser
from competitions.views.projector import invitation_to
from core.http.notes import refusal_as_note
from core.refusals import Refused
from players.http.requests import player_of
from players.models import FriendGroup, Player


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, league: bool) -> HttpResponse:
    """For the group that `?group=` names, or else for the site."""
    player, group = player_of(request), None
    if "group" in request.GET:
        own = {str(one.pk): one for one in FriendGroup.objects.with_member(player)}
        if not (group := own.get(request.GET["group"])):
            raise Http404
    require_organiser(request, Competition(group=group))
    form = (LeagueForm if league else TournamentForm)(request.POST or None, get_language())
    if form.is_valid():
        try:
            return redirect(organising.create(player, group, form.plan))
        except Refused as refusal:
            _tell(form, refusal)
    context = {"form": form, "group": group, "league": league}
    return render(request, "competitions/new.html", context, status=422 if form.errors else 200)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def organise(request: HttpRequest, pk: int) -> HttpResponse:
    player, competition = player_of(request), find_competition(request, pk)
    require_organiser(request, competition)
    saving = request.POST.get("action") == "save"
    if request.method == "POST" and not saving:
        with refusal_as_note(request):
            _act(request, player, competition)
        return redirect(competition)
    form_class = LeagueForm if competition.is_league else TournamentForm
    form = form_class(request.POST if saving else None, get_language(), competition)
    if form.is_valid():
        try:
            organising.change(player, competition, form.plan)
            messages.success(request, _("The settings are saved."))
            return redirect(competition)
        except Refused as refusal:
            _tell(form, refusal)
    season = competition.latest_season()
    context = {
        "competition": competition,
        "season": season,
        "form": form,
        "status": overview.status_of(competition, season),
        "moment": organising.moment(season),
        "can_start": overview.can_start(competition, season),
        "can_close": season and season.stage == Stage.RUNNING and not season.next_round_at,
        "removed": overview.removed_from(competition),
        "link": invitation_to(request, competition),
    }
    status = 422 if form.errors else 200
    return render(request, "competitions/organise.html", context, status=status)


def _act(request: HttpRequest, player: Player, competition: Competition) -> None:
    moment = request.POST.get("after", "")
    match request.POST.get("action"):
        case "start":
            organising.start_now(player, competition, moment)
        case "close":
            organising.close_now(player, competition, moment)
        case "end":
            organising.end(player, competition)
        case "remove":
            name = request.POST.get("name", "").strip()
            entry = competition.entries.active().filter(player__username__iexact=name).first()
            if not entry:
                raise Refused(_("Nobody called “%(name)s” has entered."), "not_entered", name=name)
            organising.remove_entrant(player, competition, entry.player)
            messages.success(
                request, _("%(name)s is withdrawn.") % {"name": entry.player.marked_name}
            )
        case "let_back":
            name = request.POST.get("name", "")
            if entry := competition.entries.removed().filter(player__username=name).first():
                organising.let_back(player, competition, entry.player)
                done = _("%(name)s can enter again.")
                messages.success(request, done % {"name": entry.player.marked_name})
        case _:
            raise Refused(_("That request could not be understood."), "malformed")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    pairing = find_pairing(request, pk)
    division = pairing.division
    require_organiser(request, division.season.competition)
    if pairing.is_bye:
        raise Http404
    meeting = next(one for one in meetings_of(table_of(division)) if one.id == pk)
    form = CorrectionForm(request.POST or None, meeting)
    if form.is_valid():
        try:
            reason = form.cleaned_data["reason"]
            corrections.correct(player_of(request), pairing, reason, *form.result)
            messages.success(request, _("The result is corrected."))
            return redirect(division)
        except Refused as refusal:
            _tell(form, refusal)
    context = {"form": form, "meeting": meeting, "division": division}
    return render(request, "competitions/correct.html", context, status=422 if form.errors else 200)


def _tell(form: Form, refusal: Refused) -> None:
    """Beside the field that caused it, if there is one."""
    field = refusal.field if isinstance(refusal, organising.Impossible) else None
    form.add_error(field if field in form.fields else None, str(refusal))
