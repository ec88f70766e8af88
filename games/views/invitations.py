"""Starting a game with another person."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.display.invitations import describe_terms, headline_for_invited
from games.forms import NewGameForm
from games.models import Invitation
from games.services import invitations
from games.services.matching import seek_stranger
from players import names
from players.friends import friends_of
from players.refusals import Refused
from players.requests import htmx_of, player_of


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
        form = NewGameForm(player, initial={"opponent": opponent})
    context = {
        "form": form,
        "friends": [friend.name for friend in friends_of(player)],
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
            if game := seek_stranger(player, terms.dictionary, terms.random_board, key):
                return redirect(game)
            news = _("Nobody is waiting for that game yet. It starts as soon as someone comes.")
        case _kind:
            opponent = form.cleaned_data["opponent"]
            invitations.invite(player, opponent, terms, key)
            news = _("You have invited %(name)s.") % {"name": opponent.name}
    messages.success(request, news)
    return redirect("games:list")


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    """An invitation's link. Guests see it too, and come back to it after signing up."""
    invitation = _one_of(Invitation.objects.filter(token=token))
    viewer = request.user.pk
    if invitation.game and viewer in (invitation.sender_id, invitation.recipient_id):
        return redirect(invitation.game)
    closed, status = invitations.why_closed(invitation), 200
    if request.method == "POST" and viewer:
        try:
            return redirect(invitations.accept(invitation, player_of(request)))
        except Refused as refusal:
            closed, status = str(refusal), refusal.status
    elif htmx_of(request):
        return HttpResponse(status=204)  # The sender's page asked whether the game has begun.
    context = {
        "id": invitation.pk,
        "headline": headline_for_invited(invitation),
        "terms": describe_terms(invitation.terms),
        "own": viewer == invitation.sender_id,
        "link": request.build_absolute_uri(request.path),
        "lapses_at": invitation.lapses_at,
        "closed": closed,
    }
    return render(request, "games/join.html", context, status=status)


@login_required
@require_POST
def accept(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_of(request)
    return redirect(invitations.accept(_one_of(player.invitations.filter(pk=pk)), player))


@login_required
@require_POST
def decline(request: HttpRequest, pk: int) -> HttpResponse:
    invitations.decline(_one_of(player_of(request).invitations.filter(pk=pk)))
    return redirect("games:list")


@login_required
@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    invitations.withdraw(_one_of(player_of(request).invitations_sent.filter(pk=pk)))
    return redirect("games:list")


def _one_of(found: QuerySet[Invitation]) -> Invitation:
    if invitation := found.select_related("sender", "dictionary").first():
        return invitation
    raise _Unknown(_("There is no such invitation. It may have lapsed a while ago."))


class _Unknown(Refused):
    status = 404
