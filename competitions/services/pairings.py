"""Starts and ends a division's games. The caller has locked the division."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import Q

from competitions.models import Division, Entry, Pairing
from competitions.models.notice_kinds import NoticeKind
from competitions.models.season import Stage
from competitions.queries.tables import FIGURES, table_of
from competitions.rules.round_robin import Round
from games.models import Game, Terms
from games.rules.clocks import CLOCKS
from games.services import arranged
from games.services.starting import Arrangement
from players.models import Notice, Player
from players.notices.outbox import notify_all
from players.services.changes import announce, bump
from players.writing import insert_all

_ABSENT = {
    (False, False): "",
    (True, False): Pairing.Absent.FIRST,
    (False, True): Pairing.Absent.SECOND,
    (True, True): Pairing.Absent.BOTH,
}


def start_round(division: Division, number: int, paired: Round) -> None:
    """Make the pairings and their games. Whoever has gone since the draw forfeits with no game."""
    season = division.season
    ids = {*paired.byes, *(player for pair in paired.pairs for player in pair)}
    players = {player.pk: player for player in Player.objects.locked(*ids)}
    entries = Entry.objects.filter(competition=season.competition_id, player__in=ids)
    gone = ids - set(entries.eligible().values_list("player", flat=True))
    division.places.filter(player__in=gone).update(withdrawn=True)
    gone |= set(division.places.filter(withdrawn=True).values_list("player", flat=True))

    pairings = [
        Pairing(first_id=first, second_id=second, absent=_ABSENT[first in gone, second in gone])
        for first, second in paired.pairs
    ]
    playing = [pairing for pairing in pairings if not pairing.absent]
    pairs = [(players[one.players[0]], players[one.players[1]]) for one in playing]
    for pairing, game in zip(playing, _start_games(division, pairs), strict=True):
        pairing.game = game
    pairings += [Pairing(first_id=player) for player in paired.byes if player not in gone]
    for pairing in pairings:
        pairing.division, pairing.round = division, number
    insert_all(pairings)

    if number == 1 or not season.competition.is_live:
        tell(NoticeKind.SEASON_START, ((one, division.pk) for one in ids - gone), number)
    bump(*paired.byes)
    announce(division.topic)


def _start_games(division: Division, pairs: list[tuple[Player, Player]]) -> list[Game]:
    season, competition = division.season, division.season.competition
    terms = Terms(season.edition.dictionary, season.random_board, CLOCKS[season.clock])
    arrangement = Arrangement(competition.name, division.get_absolute_url(), competition.group_id)
    return arranged.start_all(pairs, season.edition, terms, arrangement)


def _running_games(division: Division, *conditions: Q) -> list[int]:
    running = Pairing.objects.filter(*conditions, division=division).running()
    return list(running.values_list("game", flat=True))


def forfeit(division: Division, player_ids: Collection[int]) -> None:
    """Those players withdraw, and lose the games that they have not finished."""
    theirs = _running_games(division, Q(first__in=player_ids) | Q(second__in=player_ids))
    arranged.forfeit_all(theirs, player_ids)
    division.places.filter(player__in=player_ids).update(withdrawn=True)
    announce(division.topic)


def close_games(division: Division, at: datetime) -> None:
    arranged.close_all(_running_games(division), at)
    announce(division.topic)


def close_division(division: Division, at: datetime) -> None:
    close_games(division, at)
    store_figures(division)
    division.stage = Stage.CLOSED
    division.save(update_fields=["stage"])


def tell(kind: NoticeKind, places: Iterable[tuple[int, int]], round: int = 0) -> None:
    """One notice for each player and division, however often this is called."""
    notify_all(
        Notice(
            player_id=player,
            kind=kind,
            key=f"{division}:{round}",
            about={"division": division, "round": round},
        )
        for player, division in places
    )


def store_figures(division: Division) -> None:
    standing = table_of(division)
    for row in standing.rows:
        for name in FIGURES:
            setattr(standing.places[row.player], name, getattr(row, name))
    insert_all(standing.places.values(), unique=["division_id", "player_id"], update=FIGURES)
