"""Inviting a player, and answering an invitation."""

from datetime import datetime
from typing import Literal

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from ninja import Query, Router
from pydantic import Field

from core.api.paging import Page, Paging
from core.api.refusals import check_form
from core.api.shapes import Reply, one_of
from games import models
from games.api.states import Game, own_state
from games.api.terms import FullWish, Terms
from games.forms import NewGameForm
from games.queries.invitations import in_role, listed_for
from games.services import invitations
from players.api.people import Person
from players.http.requests import player_of
from players.models import Player, names

router = Router(tags=["Invitations"])

KEY = Field("", max_length=32, description="Any text. A repeat with the same one changes nothing.")


class Invitation(Reply):
    id: int
    kind: str = one_of(models.Invitation.Kind)
    """By `name`, by `link`, or to a `stranger` in the lobby."""
    mine: bool
    """Whether I sent it."""
    state: Literal["open", "accepted", "declined", "withdrawn", "lapsed"]
    sender: Person
    recipient: Person | None
    terms: Terms
    rematch_of: int | None
    """A game's id."""
    link: str | None
    """The path to pass on, for one by link."""
    game: int | None
    """The id of the game that it began."""
    sent_at: datetime
    lapses_at: datetime

    @classmethod
    def of(cls, one: models.Invitation, viewer: Player) -> "Invitation":
        return cls(
            id=one.pk,
            kind=one.kind,
            mine=one.sender_id == viewer.pk,
            state=one.answer or ("lapsed" if one.has_lapsed else "open"),
            sender=Person.of(one.sender),
            recipient=Person.of(one.recipient) if one.recipient else None,
            terms=Terms.of(one.terms),
            rematch_of=one.rematch_of_id,
            link=one.get_absolute_url() if one.token else None,
            game=one.game_id,
            sent_at=one.sent_at,
            lapses_at=one.lapses_at,
        )


class NewInvitation(FullWish):
    opponent: str | None = Field(max_length=names.MAX_LENGTH, examples=["bob"])
    """A player's name, or null for a link that anyone can accept."""
    key: str = KEY


@router.get("/invitations", response=Page[Invitation], summary="My invitations")
def invitation_list(request: HttpRequest, paging: Query[Paging]) -> Page[Invitation]:
    """Those that wait for my answer, and my own until they are accepted or withdrawn."""
    player = player_of(request)
    page, after = paging.of_rows(listed_for(player, timezone.now()))
    return Page[Invitation](items=[Invitation.of(one, player) for one in page], next=after)


@router.post("/invitations", response=Invitation, summary="Invite")
def invite(request: HttpRequest, wish: NewInvitation) -> Invitation:
    """The sender moves first."""
    player, kinds = player_of(request), models.Invitation.Kind
    kind = kinds.LINK if wish.opponent is None else kinds.NAME
    check_form(form := NewGameForm(player, wish.as_form(kind=kind)))
    opponent, key = form.cleaned_data["opponent"], form.cleaned_data["key"]
    if opponent:
        return Invitation.of(invitations.invite(player, opponent, form.terms, key), player)
    return Invitation.of(invitations.invite_by_link(player, form.terms, key), player)


@router.post("/invitations/{int:invitation_id}/accept", response=Game, summary="Accept")
def accept(request: HttpRequest, invitation_id: int) -> Game:
    """Accepting again gives the same game."""
    player = player_of(request)
    return own_state(invitations.accept(_own(request, invitation_id, "recipient"), player), player)


@router.post("/invitations/{int:invitation_id}/decline", response={204: None}, summary="Decline")
def decline(request: HttpRequest, invitation_id: int) -> HttpResponse:
    invitations.decline(_own(request, invitation_id, "recipient"))
    return HttpResponse(status=204)


@router.post("/invitations/{int:invitation_id}/withdraw", response={204: None}, summary="Withdraw")
def withdraw(request: HttpRequest, invitation_id: int) -> HttpResponse:
    """One of my own, or my challenge in the lobby. It also clears a declined or lapsed one."""
    invitations.withdraw(_own(request, invitation_id, "sender"))
    return HttpResponse(status=204)


def _own(request: HttpRequest, invitation_id: int, role: str) -> models.Invitation:
    if not (invitation := in_role(invitation_id, player_of(request), role)):
        raise Http404
    return invitation
