"""The lobby: open challenges, and making, accepting and withdrawing one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from core.http.fragments import htmx_of, page_or_part
from core.http.notes import refusal_as_note
from core.refusals import Refused
from games.display.lobby import lobby_of
from games.forms import ChallengeForm
from games.models import Game, Invitation
from games.models.invitation import LIVE, LOBBY
from games.notation import read_number
from games.queries import offers
from games.services import invitations, lobby, matching
from games.views.bots import LEVELS
from games.views.invitations import own_invitation
from games.views.usual_terms import usual_terms
from players.http.requests import player_of
from players.http.topics import follow
from players.models import FriendGroup
from players.queries.groups import groups_of


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def lobby_page(request: HttpRequest) -> HttpResponse:
    player, group = player_of(request), _group(request)
    if request.method != "POST":
        if game := _game_waited_for(request):
            return redirect(game)
        if request.GET.get("group") and not group:
            messages.error(request, _("You are not in that group."))
            return redirect("games:lobby")
        return _show(request, group)
    form, status = ChallengeForm(player, request.POST), 422
    try:
        if form.is_valid():
            chosen = form.cleaned_data
            game = matching.seek(player, form.terms, chosen["key"], chosen["group"])
            return redirect(game or _address(group))
    except Refused as refusal:
        form.add_error(None, str(refusal))
        status = refusal.status
    reply = _show(request, group, form)
    reply.status_code = status
    return reply


def _show(
    request: HttpRequest, group: FriendGroup | None, form: ChallengeForm | None = None
) -> HttpResponse:
    player = player_of(request)
    context: dict[str, object] = {"levels": [(int(one), LEVELS[one][0]) for one in LEVELS]}
    if not htmx_of(request):
        follow(request, LOBBY, present=_waits_live(request))
        context["groups"] = groups_of(player)
        context["form"] = form or ChallengeForm(
            player, initial={**usual_terms(request), "group": group and group.pk}
        )
    shown = lobby_of(player, group)
    context |= {"lobby": shown, "group": group, "address": _address(group)}
    return page_or_part(request, "games/lobby.html", context, state=shown)


def keep_waiting(request: HttpRequest) -> None:
    """Have this page count as the lobby, if its player has a live challenge there."""
    if not htmx_of(request) and _waits_live(request):
        follow(request, LOBBY, present=True)


def _waits_live(request: HttpRequest) -> bool:
    return offers.waiting().filter(LIVE, sender=player_of(request)).exists()


def _game_waited_for(request: HttpRequest) -> Game | None:
    """The game that has come of a challenge which the page shows as waiting. A live one first."""
    shown = request.GET.getlist("waiting")[: invitations.MAX_OPEN]
    own = Invitation.objects.challenges().filter(sender=player_of(request))
    answered = own.filter(pk__in=[read_number(one) for one in shown]).exclude(game=None)
    first = answered.order_by("turn_length", "pk").first()
    return first.game if first else None


@login_required
@require_POST
def accept(request: HttpRequest, pk: int) -> HttpResponse:
    with refusal_as_note(request):
        return redirect(lobby.take(pk, player_of(request)))
    return redirect(_address(_group(request)))


@login_required
@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    """Whoever is too late to withdraw is taken to their game."""
    with refusal_as_note(request):
        invitations.withdraw(own_invitation(request, pk, "sender"))
    late = Game.objects.filter(pk__in=Invitation.objects.filter(pk=pk).values("game")).first()
    return redirect(late or _address(_group(request)))


def _group(request: HttpRequest) -> FriendGroup | None:
    """The one of the player's groups that the list is kept to."""
    asked = request.GET.get("group")
    own = groups_of(player_of(request)) if asked else ()
    return next((group for group in own if str(group.pk) == asked), None)


def _address(group: FriendGroup | None) -> str:
    return reverse("games:lobby", query={"group": group.pk} if group else None)
