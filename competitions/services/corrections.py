"""An organiser's word on a result. It changes the table, never the game or a rating."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.models import Correction, Division, Entry, Pairing
from competitions.models.season import Stage
from competitions.rules.tables import Ended
from competitions.services import seasons
from competitions.services.locks import lock_division, locked_by_organiser
from competitions.services.pairings import store_figures
from core.limits import Limit
from core.refusals import Refused
from players.models import Player
from players.services.changes import announce

MOST_POINTS = 9999

_CORRECTING = Limit("corrections", 240, 3600)


def correct(
    organiser: Player,
    pairing: Pairing,
    reason: str,
    scores: tuple[int, int] = (0, 0),
    ended: Ended = Ended.BOARD,
    loser: int | None = None,
) -> None:
    """Count this result in place of any other. `loser` is the side, 0 or 1, that gave up."""
    _CORRECTING.spend(organiser.pk)
    division, season = pairing.division, pairing.division.season
    with transaction.atomic():
        competition = locked_by_organiser(organiser, season.competition)
        lock_division(division)
        if competition.seasons.filter(number__gt=season.number).exists():
            raise Refused(
                _("The next season has been drawn, so this result stands."), "next_season_drawn"
            )
        if not Pairing.objects.with_results().get(pk=pairing.pk).result:
            raise Refused(_("Only a finished game’s result can be corrected."), "no_result")
        reason = " ".join(reason.split())
        _check(reason, scores, ended, loser)
        Correction.objects.update_or_create(
            pairing=pairing,
            defaults={
                "ended": ended,
                "first_score": scores[0],
                "second_score": scores[1],
                "loser": loser if ended.has_loser else None,
                "reason": reason,
                "made_by": organiser,
                "made_at": timezone.now(),
            },
        )
        if division.stage == Stage.CLOSED:
            _settle_again(division)
        announce(division.topic)


def _check(reason: str, scores: tuple[int, int], ended: Ended, loser: int | None) -> None:
    longest = Correction._meta.get_field("reason").max_length or 0
    if not 0 < len(reason) <= longest or "\0" in reason:
        raise Refused(
            _("Give a reason of at most %(most)d characters. The table shows it."),
            "bad_reason",
            most=longest,
        )
    if max(map(abs, scores)) > MOST_POINTS:
        raise Refused(_("A score can be at most %(most)d."), "bad_score", most=MOST_POINTS)
    if ended.has_loser and loser not in (0, 1):
        raise Refused(_("Say which player gave up the game."), "no_loser")


def _settle_again(division: Division) -> None:
    season = division.season
    lapsing = division.places.filter(must_enter_again=True).values_list("player", flat=True)
    before = set(lapsing.all())
    store_figures(division)
    season.refresh_from_db(fields=["stage"])
    if season.is_over and season.competition.is_league:
        seasons.store_moves(season)
        after = set(lapsing.all())
        seasons.lapse(season, list(after - before))
        cleared = season.competition.entries.filter(player__in=before - after)
        cleared.filter(status=Entry.Status.LAPSED).update(status=Entry.Status.ACTIVE)
