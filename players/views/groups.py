import unicodedata

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players import friends, groups
from players.models import FriendGroup
from players.refusals import Refused
from players.requests import htmx_of, player_of
from players.views.fragments import page_or_part
from players.views.friends import link_to


class _NameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of the group"), max_length=40)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        kinds = {unicodedata.category(character) for character in name}
        if "Cc" in kinds or not any(kind[0] in "LNS" for kind in kinds):
            raise forms.ValidationError(
                _("A name needs a letter, digit or emoji, and cannot hold control characters.")
            )
        return name


@login_required
def new_group(request: HttpRequest) -> HttpResponse:
    form = _NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(groups.create_group(player_of(request), form.cleaned_data["name"]))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "players/new_group.html", {"form": form, "limit": groups.MAX_MEMBERS})


@login_required
def group(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_of(request)
    if htmx_of(request) and not groups.groups_of(player).filter(pk=pk).exists():
        return redirect("players:friends")  # They were removed while the page was open.
    group = get_object_or_404(groups.groups_of(player), pk=pk)
    action = request.POST.get("action")
    form = _NameForm(request.POST if action == "rename" else None, initial={"name": group.name})
    if request.method == "POST" and not form.errors:
        return _act(request, group, form)
    members = friends.with_relations(player, list(groups.members_of(group)))
    context = {
        "group": group,
        "members": members,
        "owned": group.owner_id == player.pk,
        "link": link_to(request, reverse("players:group_link", args=[group.token])),
        "form": form,
        "back": group.get_absolute_url(),
    }
    state = [group.name, group.token, group.owner_id, members]
    return page_or_part(request, "players/group.html", context, state=state)


def _act(request: HttpRequest, group: FriendGroup, form: _NameForm) -> HttpResponse:
    player = player_of(request)
    match request.POST.get("action"):
        case "leave":
            groups.leave_group(player, group)
            messages.success(request, _("You left %(group)s.") % {"group": group.name})
            return redirect("players:friends")
        case "rename":
            groups.rename_group(player, group, form.cleaned_data["name"])
        case "renew":
            groups.renew_group_link(player, group)
            messages.success(request, _("You have a new link, and the old one no longer works."))
        case "remove":
            member = groups.members_of(group).filter(username=request.POST.get("member")).first()
            if member is None:
                raise Refused(_("That player is not in this group."))
            groups.remove_member(player, group, member)
            done = _("You removed %(name)s. The group has a new link.")
            messages.success(request, done % {"name": member.name})
        case _:
            raise Refused(_("That request could not be understood."))
    return redirect(group)


def group_link(request: HttpRequest, token: str) -> HttpResponse:
    group = FriendGroup.objects.filter(token=token).first()
    if group is None:
        return render(request, "players/dead_link.html", status=404)
    if not request.user.is_authenticated:
        if request.method == "POST":
            return redirect_to_login(request.path)
    elif group.memberships.filter(player=request.user).exists():
        return redirect(group)
    elif request.method == "POST":
        groups.join_group(request.user, group)
        return redirect(group)
    context = {"group": group, "size": groups.members_of(group).count()}
    return render(request, "players/group_link.html", context)
