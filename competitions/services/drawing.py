"""What the first step of a season and of a tournament have in common."""

from datetime import datetime
from typing import Any

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from competitions.models import Competition, Season
from competitions.models.competition import EntryQuerySet
from games.models import Pool, Rating
from games.rules.clocks import CLOCKS
from players.services.changes import announce
from words.queries.editions import current_edition

_UNRATED = 1500.0


def by_rating(competition: Competition, entries: EntryQuerySet) -> list[int]:
    """Their players, the best rated first. Among equals, whoever entered first."""
    ratings = Rating.objects.filter(
        player=OuterRef("player"),
        language=competition.dictionary.language,
        pool__in=[Pool.of(CLOCKS[competition.clock]), Pool.BOTS],  # Nobody is rated in both.
    )
    rating = Coalesce(Subquery(ratings.values("mu")), _UNRATED)
    return list(entries.order_by(rating.desc(), "pk").values_list("player", flat=True))


def new_season(competition: Competition, number: int, now: datetime, **fields: Any) -> Season:
    """It takes today's terms and edition. The caller has locked the competition."""
    competition.starts_at = None
    competition.save(update_fields=["starts_at"])
    announce(competition.topic)
    return competition.seasons.create(
        number=number,
        edition=current_edition(competition.dictionary_id),
        random_board=competition.random_board,
        clock=competition.clock,
        started_at=now,
        credited_to=now,
        **fields,
    )
