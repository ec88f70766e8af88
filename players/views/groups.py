import unicodedata
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.http.notes import refusal_as_note
from core.refusals import Refused
from players.accounts import newcomers
from players.http.requests import player_of
from players.models import FriendGroup, Player
from players.queries.groups import members_of
from players.services import groups


class NameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of the group"), max_length=40)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        kinds = {unicodedata.category(character) for character in name}
        if "Cc" in kinds or not any(kind[0] in "LNS" for kind in kinds):
            raise forms.ValidationError(
                _("A name needs a letter, digit or emoji, and cannot hold control characters.")
            )
        return name


class AnnouncementForm(forms.Form):
    announcement = forms.CharField(
        label=gettext_lazy("Announcement"),
        help_text=gettext_lazy("It stays at the top of the group’s page. Empty it to remove it."),
        max_length=1000,
        required=False,
        widget=forms.Textarea({"rows": 6}),
    )

    def __init__(self, data: Any = None, **options: Any) -> None:
        # A browser counts a line break as one character, and sends it as two.
        text = data and {"announcement": data.get("announcement", "").replace("\r\n", "\n")}
        super().__init__(text, **options)


@login_required
def new_group(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(groups.create_group(player_of(request), form.cleaned_data["name"]))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "players/new_group.html", {"form": form, "limit": groups.MAX_MEMBERS})


def act(request: HttpRequest, group: FriendGroup, typed: dict[str, str]) -> HttpResponse:
    """Do what a button on the group's page asks, with what was `typed` in its form."""
    player = player_of(request)
    match action := request.POST.get("action"):
        case "leave":
            groups.leave_group(player, group)
            messages.success(request, _("You left %(group)s.") % {"group": group.name})
            return redirect("players:friends")
        case "rename":
            groups.rename_group(player, group, typed["name"])
        case "announce":
            groups.pin_announcement(player, group, typed["announcement"])
        case "renew":
            groups.renew_group_link(player, group, request.POST.get("token", ""))
            messages.success(request, _("You have a new link, and the old one no longer works."))
        case "remove":
            member = _chosen(request, group)
            groups.remove_member(player, group, member)
            done = _("You removed %(name)s. The group has a new link.")
            messages.success(request, done % {"name": member.marked_name})
        case "appoint" | "dismiss":
            groups.set_organiser(player, group, _chosen(request, group), action == "appoint")
        case _:
            raise Refused(_("That request could not be understood."), "malformed")
    return redirect(group)


def _chosen(request: HttpRequest, group: FriendGroup) -> Player:
    if member := members_of(group).filter(username=request.POST.get("member")).first():
        return member
    raise groups.not_a_member()


def group_link(request: HttpRequest, token: str) -> HttpResponse:
    """Joining leads to the group's page, or to the one that `?then=` names."""
    group = FriendGroup.objects.filter(token=token).first()
    if group is None:
        return render(request, "players/dead_link.html", status=404)
    then = _own_path(request.GET.get("then", ""))
    onward = HttpResponseRedirect(then or group.get_absolute_url())
    if not request.user.is_authenticated:
        if request.method == "POST":
            return redirect_to_login(request.get_full_path())
        newcomers.follow_link(request, group, then)
    elif group.has_member(request.user):
        return onward
    elif request.method == "POST":
        with refusal_as_note(request):
            groups.join_group(request.user, group)
            return onward
        return redirect("players:friends")
    context = {
        "group": group,
        "size": members_of(group).count(),
        "full": groups.is_full(group),
        "closed": not get_adapter(request).is_open_for_signup(request),
    }
    return render(request, "players/group_link.html", context)


def _own_path(path: str) -> str:
    plain = path.startswith("/") and path.isprintable() and len(path) <= 200
    return path if plain and url_has_allowed_host_and_scheme(path, None) else ""
