"""What a player's page shows, which joins the apps."""

from datetime import datetime

from django.http import Http404, HttpRequest
from django.utils import timezone
from ninja import Query, Router

from core.api.paging import Page, Paging
from core.api.shapes import Reply
from games import models
from games.api.ratings import Rating, Tally, WordfeudCareer
from games.display.tallies import career_of, head_to_head
from games.services.careers import pay_for_career
from players.api.people import Person
from players.http.requests import player_of
from players.models import Player
from players.queries.vacations import away_until
from puzzles.api.results import WordifCareer
from puzzles.display.statistics import careers_of
from puzzles.services.attempts import expire_overdue

router = Router(tags=["Players"])


class Profile(Person):
    back_at: datetime | None
    """If they are on vacation."""
    ratings: list[Rating]
    wordfeud: WordfeudCareer
    between_us: Tally | None
    """My results against them. Null for myself."""
    wordif: list[WordifCareer]
    """For each language that they have played, up to my date."""


class RatingChange(Reply):
    language: str
    pool: models.Pool
    before: int
    after: int
    at: datetime


@router.get("/players/{name}", response=Profile, summary="A profile")
def profile(request: HttpRequest, name: str) -> Profile:
    viewer, player, now = player_of(request), _named(name), timezone.now()
    pay_for_career(viewer, player)
    expire_overdue(player, now)
    wordif = [
        WordifCareer(
            language=one.language.code,
            totals=one.statistics.totals,
            best=one.statistics.best,
            average=one.statistics.average,
            streak=one.streak.current,
            best_streak=one.streak.best,
        )
        for one in careers_of(player, now, viewer.today(now))
    ]
    return Profile(
        **dict(Person.of(player)),
        back_at=away_until([player.pk], now).get(player.pk),
        ratings=list(player.ratings.order_by("language", "pool")),
        wordfeud=career_of(player),
        between_us=None if player == viewer else head_to_head(viewer, player),
        wordif=wordif,
    )


@router.get("/players/{name}/ratings", response=Page[RatingChange], summary="Rating history")
def rating_history(request: HttpRequest, name: str, paging: Query[Paging]) -> Page[RatingChange]:
    """One item for each rated game, the newest first."""
    page, after = paging.of_rows(_named(name).rating_changes.all(), "-pk")
    return Page[RatingChange](items=page, next=after)


def _named(name: str) -> Player:
    if not (player := Player.objects.named(name)):
        raise Http404
    return player
