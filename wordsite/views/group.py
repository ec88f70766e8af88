"""A group's page: its members, with the games and competitions that they have going."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from competitions.display.overview import listings
from core.http.fragments import htmx_of, page_or_part
from core.http.notes import refusal_as_note
from games.display.watching import rows_in_group
from players.http.requests import link_to, player_of
from players.models import FriendGroup, Player
from players.queries import friends, groups
from players.views.groups import AnnouncementForm, NameForm, act

_GAMES_SHOWN = 5


@login_required
def group(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_of(request)
    if not (group := groups.groups_of(player).filter(pk=pk).first()):
        if not htmx_of(request):
            return render(request, "players/not_in_group.html", status=404)
        if request.method == "POST":
            messages.error(request, _("You are not in this group"))
        return redirect("players:friends")  # They were removed while the page was open.
    action, initial = request.POST.get("action", ""), vars(group)
    forms = {
        name: form(request.POST if action == name else None, initial=initial)
        for name, form in (("rename", NameForm), ("announce", AnnouncementForm))
    }
    sent = forms.get(action)
    if request.method == "POST" and (sent is None or sent.is_valid()):
        with refusal_as_note(request):
            return act(request, group, sent.cleaned_data if sent else {})
        return redirect(group)
    shown = _shown_to(player, group)
    context = shown | {
        "group": group,
        "forms": forms,
        "sent": sent,
        "link": link_to(request, reverse("players:group_link", args=[group.token])),
        "back": group.get_absolute_url(),
    }
    state = [group.name, group.token, group.owner_id, group.announcement, shown]
    return page_or_part(request, "wordsite/group.html", context, state=state)


def _shown_to(player: Player, group: FriendGroup) -> dict[str, object]:
    members = list(groups.members_of(group))
    organisers = group.memberships.filter(is_organiser=True).order_by("pk")
    organiser_ids = list(organisers.values_list("player", flat=True))
    return {
        "members": friends.with_relations(player, members),
        "competitions": listings(group.competitions.filter(ended_at=None).order_by("pk"), player),
        "has_past": group.competitions.exclude(ended_at=None).exists(),
        "rows": rows_in_group(player, group)[:_GAMES_SHOWN],
        "organisers": organiser_ids,
        "organises": player.pk in organiser_ids,
        "owned": group.owner_id == player.pk,
    }
