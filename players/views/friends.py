from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from players import blocks, friends, groups
from players.models import FriendLink, Player
from players.refusals import Refused
from players.requests import htmx_of, player_of
from players.views.fragments import page_or_part

_ACTIONS = {
    "request": (friends.send_request, gettext_lazy("You asked %(name)s to be your friend.")),
    "accept": (friends.accept_request, gettext_lazy("You and %(name)s are now friends.")),
    "decline": (friends.drop_request, gettext_lazy("You declined the request from %(name)s.")),
    "withdraw": (friends.drop_request, gettext_lazy("You withdrew your request to %(name)s.")),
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
    lists = {
        "asking": list(friends.asking(player)),
        "friends": list(friends.friends_of(player)),
        "asked": list(friends.asked_by(player)),
        "blocked": list(blocks.blocked_by(player)),
        "groups": list(groups.groups_of(player)),
    }
    context |= lists | {"link": link_to(request, friends.link_of(player).get_absolute_url())}
    return page_or_part(request, "players/friends.html", context, state=lists)


def _search(player: Player, name: str) -> dict[str, object]:
    try:
        found = friends.search(player, name) if name else []
    except Refused as refusal:
        return {"name": name, "refusal": refusal}
    return {"name": name, "found": friends.with_relations(player, found)}


def link_to(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


@login_required
def relation(request: HttpRequest, name: str) -> HttpResponse:
    """Shows what removing or blocking this person means, and takes every action about them."""
    player, other = player_of(request), Player.objects.named(name)
    if other is None:
        raise Http404
    back = request.POST.get("next") or request.GET.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("players:friends")
    if request.method != "POST":
        [(_other, relation)] = friends.with_relations(player, [other])
        context = {"other": other, "relation": relation, "back": back}
        return render(request, "players/relation.html", context)
    if (action := request.POST.get("action")) not in _ACTIONS:
        raise Refused(_("That request could not be understood."))
    act, done = _ACTIONS[action]
    try:
        act(player, other)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, done % {"name": other.name})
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
        friends.accept_link(request.user, link)
        messages.success(request, _ACTIONS["accept"][1] % {"name": link.player.name})
        return redirect("players:friends")
    return render(request, "players/friend_link.html", {"other": link.player})


@login_required
@require_POST
def renew_link(request: HttpRequest) -> HttpResponse:
    friends.renew_link(player_of(request))
    messages.success(request, _("You have a new link, and the old one no longer works."))
    return redirect("players:friends")
