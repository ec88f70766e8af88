"""Who may still enter a competition, and whom its start waits for."""

from competitions.models import Competition, Season
from competitions.models.competition import EntryQuerySet
from competitions.rules import divisions, swiss

_FEWEST_IN_A_TOURNAMENT = 3


def entry_is_open(competition: Competition, season: Season | None) -> bool:
    """`season` is its latest."""
    if competition.ended_at or competition.last_season:
        return False
    if competition.is_league or season is None:
        return True
    is_swiss = competition.kind == Competition.Kind.SWISS
    return is_swiss and swiss.entry_is_open(season.round, season.rounds)


def present(tournament: Competition) -> EntryQuerySet:
    """The entries that would be paired now."""
    entries = tournament.entries.eligible()
    return entries.exclude(checked_in_at=None) if tournament.is_live else entries


def entrants_wanted(competition: Competition) -> int:
    """How many more must enter, or check in, before its next start."""
    if not competition.is_league:
        return max(0, _FEWEST_IN_A_TOURNAMENT - present(competition).count())
    latest = competition.latest_season()
    playing = competition.entries.eligible().exclude(rests_in=latest.number + 1 if latest else 1)
    return divisions.FEWEST - playing[: divisions.FEWEST].count()
