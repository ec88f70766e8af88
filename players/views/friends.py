from collections.abc import Callable
from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe
from django_stubs_ext import StrOrPromise

from core.http.fragments import htmx_of, page_or_part
from core.http.notes import refusal_as_note
from core.http.paging import chosen_page, pager
from core.paging import page_of
from core.refusals import Refused
from players.http.requests import link_to, player_of
from players.models import FriendLink, Player
from players.queries import groups
from players.queries.blocks import blocked_by
from players.queries.friends import Relation, asked_by, asking, friends_of, with_relations
from players.services import blocks, friends

_NOW_FRIENDS = gettext_lazy("You and %(name)s are now friends.")
_ACTIONS: dict[str, tuple[Callable[[Player, Player], Relation | None], StrOrPromise]] = {
    "request": (friends.send_request, gettext_lazy("You asked %(name)s to be your friend.")),
    "accept": (friends.accept_request, _NOW_FRIENDS),
    "decline": (friends.decline_request, gettext_lazy("You declined the request from %(name)s.")),
    "withdraw": (friends.withdraw_request, gettext_lazy("You withdrew your request to %(name)s.")),
    "remove": (friends.remove_friend, gettext_lazy("%(name)s is no longer your friend.")),
    "block": (blocks.block, gettext_lazy("You blocked %(name)s.")),
    "unblock": (blocks.unblock, gettext_lazy("You unblocked %(name)s.")),
}


@login_required
@require_safe
def friend_list(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context: dict[str, object] = {"back": reverse("players:friends")}
    if "name" in request.GET:
        context |= _search(player, request.GET["name"].strip())
        if htmx_of(request):
            return render(request, "players/friends.html#found", context)
    page = page_of(list(friends_of(player)), chosen_page(request), lambda friend: False)
    lists = {
        "asking": list(asking(player)),
        "friends": page.rows,
        "asked": list(asked_by(player)),
        "blocked": list(blocked_by(player)),
        "groups": list(groups.groups_of(player)),
        **pager(page.number, page.pages),
    }
    context |= lists
    with suppress(OperationalError):  # The first visit makes the link, which a full disk prevents.
        link = friends.link_of(player)
        context |= {"link": link_to(request, link.get_absolute_url()), "token": link.token}
    return page_or_part(request, "players/friends.html", context, state=lists)


def _search(player: Player, name: str) -> dict[str, object]:
    try:
        found = friends.search(player, name) if name else []
    except Refused as refusal:
        return {"name": name, "refusal": refusal}
    return {"name": name, "found": with_relations(player, found)}


@login_required
def relation(request: HttpRequest, name: str) -> HttpResponse:
    """Shows what removing or blocking this person means, and takes every action about them."""
    player, other = player_of(request), Player.objects.named(name)
    if other is None:
        if request.method != "POST":
            raise Http404
        messages.error(request, _("Nobody plays here as %(name)s any more.") % {"name": name})
        return redirect("players:friends")  # The page that they came from may be that player's.
    back = request.POST.get("next") or request.GET.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("players:friends")
    if request.method != "POST":
        [(_other, relation)] = with_relations(player, [other])
        context = {"other": other, "relation": relation, "back": back}
        return render(request, "players/relation.html", context)
    if (action := request.POST.get("action")) not in _ACTIONS:
        raise Refused(_("That request could not be understood."), "malformed")
    act, done = _ACTIONS[action]
    with refusal_as_note(request):
        if act(player, other) == Relation.FRIEND:
            done = _NOW_FRIENDS
        messages.success(request, done % {"name": other.marked_name})
    return HttpResponseRedirect(back)


def friend_link(request: HttpRequest, token: str) -> HttpResponse:
    link = FriendLink.objects.filter(token=token, player__is_active=True).first()
    if link is None:
        return render(request, "players/dead_link.html", status=404)
    if not request.user.is_authenticated:
        if request.method == "POST":
            return redirect_to_login(request.path)
    elif request.user == link.player:
        messages.info(request, _("That is your own link. Send it to a friend."))
        return redirect("players:friends")
    elif request.method == "POST":
        with refusal_as_note(request):
            friends.accept_link(request.user, link)
            messages.success(request, _NOW_FRIENDS % {"name": link.player.marked_name})
        return redirect("players:friends")
    return render(request, "players/friend_link.html", {"other": link.player})


@login_required
@require_POST
def renew_link(request: HttpRequest) -> HttpResponse:
    friends.renew_link(player_of(request), request.POST.get("token", ""))
    messages.success(request, _("You have a new link, and the old one no longer works."))
    return redirect("players:friends")
