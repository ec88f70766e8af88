"""The lobby's open challenges."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from ninja import Query, Router

from core.api.paging import Page, Paging
from core.api.refusals import check_form
from core.api.shapes import Reply
from games.api.invitations import KEY
from games.api.states import Game, own_state
from games.api.terms import Terms, Wish
from games.display.lobby import challenge_rows
from games.forms import ChallengeForm
from games.queries import offers
from games.services import attending, lobby, matching
from players.api.people import Person
from players.http.requests import player_of

router = Router(tags=["Lobby"])


class Challenge(Reply):
    id: int
    sender: Person
    rating: int | None
    """The sender's, in its language and pool."""
    provisional: bool
    terms: Terms
    group: int | None
    """The id of the group that it is kept to."""
    sent_at: datetime


class NewChallenge(Wish):
    group: int | None = None
    """The id of one of my groups, to keep it to."""
    key: str = KEY


class Sought(Reply):
    game: Game | None
    """Null if my challenge has to wait. It is then among my invitations."""


@router.get("/lobby", response=Page[Challenge], summary="Open challenges")
def challenges(request: HttpRequest, paging: Query[Paging]) -> Page[Challenge]:
    """Those that I could accept, the longest wait first."""
    offered = offers.open_to(player_of(request)).select_related("sender", "dictionary", "group")
    page, after = paging.of_rows(offered)
    items = [
        Challenge(
            id=one.pk,
            sender=Person.of(one.sender),
            rating=row.rating,
            provisional=row.provisional,
            terms=Terms.of(one.terms),
            group=one.group_id,
            sent_at=one.sent_at,
        )
        for one, row in zip(page, challenge_rows(page, timezone.now()), strict=True)
    ]
    return Page[Challenge](items=items, next=after)


@router.post("/lobby", response=Sought, summary="Seek a game")
def seek(request: HttpRequest, wish: NewChallenge) -> Sought:
    """Starts one with whoever waits for the same terms, or else leaves a challenge."""
    player = player_of(request)
    check_form(form := ChallengeForm(player, wish.as_form()))
    game = matching.seek(player, form.terms, form.cleaned_data["key"], form.cleaned_data["group"])
    return Sought(game=own_state(game, player) if game else None)


@router.post("/lobby/{int:challenge_id}/accept", response=Game, summary="Accept a challenge")
def accept_challenge(request: HttpRequest, challenge_id: int) -> Game:
    """Accepting again gives the same game."""
    player = player_of(request)
    return own_state(lobby.take(challenge_id, player), player)


@router.post("/lobby/here", response={204: None}, summary="Be in the lobby")
def in_lobby(request: HttpRequest) -> HttpResponse:
    """Counts for six seconds. A live challenge is on offer only while its maker is there."""
    attending.at_lobby(player_of(request))
    return HttpResponse(status=204)
