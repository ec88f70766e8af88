from datetime import date, datetime
from typing import Literal

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router

from core.api.shapes import Reply
from players.api.auth import token_of
from players.api.people import Person
from players.queries.groups import groups_of

router = Router(tags=["Players"])


class Group(Reply):
    id: int
    name: str


class Me(Person):
    scopes: list[Literal["read", "play"]]
    """Those of this token."""
    time_zone: str
    today: date
    """The date in that zone, which is that of the account's Wordif."""
    joined_at: datetime
    groups: list[Group]


@router.get("/me", response=Me, summary="My account")
def me(request: HttpRequest) -> Me:
    """The account that the token belongs to. `/players/{name}` has its ratings."""
    token = token_of(request)
    player = token.player
    return Me(
        **dict(Person.of(player)),
        scopes=token.scopes,
        time_zone=player.zone.key,
        today=player.today(timezone.now()),
        joined_at=player.date_joined,
        groups=[Group.model_validate(group) for group in groups_of(player)],
    )
