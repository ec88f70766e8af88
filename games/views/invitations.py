"""Starting a game with another person."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from core.http.fragments import htmx_of
from core.http.notes import refusal_as_note
from core.refusals import Refused
from games.display.invitations import describe_terms, headline_for_invited, vacation_note
from games.display.suggestions import suggested_opponents
from games.forms import NewGameForm
from games.models import Invitation
from games.queries.invitations import in_role
from games.services import invitations
from games.services.matching import seek
from games.views.usual_terms import usual_terms
from players.http.requests import link_to, player_of
from players.models import names


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    player, status = player_of(request), 200
    if request.method == "POST":
        form, status = NewGameForm(player, request.POST), 422
        try:
            if form.is_valid():
                return _send(request, form)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    else:
        opponent = request.GET.get("opponent", "")[: names.MAX_LENGTH]
        if htmx_of(request):
            return render(request, "games/new.html#away", {"away": vacation_note(player, opponent)})
        form = NewGameForm(player, initial=usual_terms(request) | {"opponent": opponent})
    context = {
        "form": form,
        "away": vacation_note(player, form["opponent"].value() or ""),
        "suggested": suggested_opponents(player),
        "most_open": invitations.MAX_OPEN,
        "most_an_hour": invitations.INVITATIONS.count,
    }
    return render(request, "games/new.html", context, status=status)


def _send(request: HttpRequest, form: NewGameForm) -> HttpResponse:
    player, terms, key = player_of(request), form.terms, form.cleaned_data["key"]
    match form.cleaned_data["kind"]:
        case Invitation.Kind.LINK:
            return redirect(invitations.invite_by_link(player, terms, key))
        case Invitation.Kind.STRANGER:
            return redirect(seek(player, terms, key) or "games:lobby")
        case _kind:
            opponent = form.cleaned_data["opponent"]
            invitations.invite(player, opponent, terms, key)
            messages.success(
                request, _("You have invited %(name)s.") % {"name": opponent.marked_name}
            )
            return redirect("games:list")


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    """An invitation's link. Guests see it too, and come back to it after signing up."""
    invitation = (
        Invitation.objects.select_related("sender", "dictionary").filter(token=token).first()
    )
    if not invitation:
        closed = _("There is no such invitation. It may have lapsed a while ago.")
        context = {"headline": _("This link no longer works"), "closed": closed}
        return render(request, "games/join.html", context, status=404)
    viewer = request.user.pk
    if invitation.game and viewer in (invitation.sender_id, invitation.recipient_id):
        return redirect(invitation.game)
    if request.method == "POST" and viewer:
        with refusal_as_note(request):
            return redirect(invitations.accept(invitation, player_of(request)))
        return redirect("games:list")
    if htmx_of(request):
        return HttpResponse(status=204)  # The sender's page asked whether the game has begun.
    shown = {
        "id": invitation.pk,
        "sender": invitation.sender.face,
        "headline": headline_for_invited(invitation),
        "terms": describe_terms(invitation.terms),
        "is_live": invitation.clock.is_live,
        "own": viewer == invitation.sender_id,
        "link": link_to(request, request.path),
        "lapses_at": invitation.lapses_at,
        "closed": invitations.why_closed(invitation),
    }
    return render(request, "games/join.html", shown)


@login_required
@require_POST
def accept(request: HttpRequest, pk: int) -> HttpResponse:
    with refusal_as_note(request):
        return redirect(
            invitations.accept(own_invitation(request, pk, "recipient"), player_of(request))
        )
    return redirect("games:list")


@login_required
@require_POST
def decline(request: HttpRequest, pk: int) -> HttpResponse:
    with refusal_as_note(request):
        invitations.decline(own_invitation(request, pk, "recipient"))
    return redirect("games:list")


@login_required
@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    with refusal_as_note(request):
        closed = invitations.withdraw(own_invitation(request, pk, "sender"))
        if closed and "clear" not in request.POST:
            messages.info(request, closed)
    return redirect("games:list")


def own_invitation(request: HttpRequest, pk: int, role: str) -> Invitation:
    """The invitation in which the player has that role. Another's is a 404."""
    if not (invitation := in_role(pk, player_of(request), role)):
        raise Http404
    return invitation
