"""A division's table, read from its games."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from competitions.models import Division, Pairing, Place, Season
from competitions.models.season import Stage
from competitions.rules import promotion, round_robin
from competitions.rules.promotion import Finish, Zone
from competitions.rules.prospects import Prospect, prospect
from competitions.rules.round_robin import Pair
from competitions.rules.tables import Row, table
from games.models import Seat

# What a place stores of its row, once its division has closed.
FIGURES = ["rank", "points", "spread", "must_enter_again"]
_figures = attrgetter(*FIGURES)


@dataclass
class Table:
    division: Division
    places: dict[int, Place]  # by player, in the order of their seeds
    pairings: list[Pairing]  # by round

    @cached_property
    def rows(self) -> list[Row]:
        results = [result for pairing in self.pairings if (result := pairing.result)]
        return table(self.places, results, self.byes)

    @property
    def byes(self) -> list[int]:
        return [pairing.first_id for pairing in self.pairings if pairing.is_bye]

    @property
    def to_play(self) -> list[Pair]:
        return [one.players for one in self.pairings if not one.is_bye and not one.result]

    @property
    def zones(self) -> tuple[Zone, Zone]:
        """The places that go up, and those that go down."""
        return promotion.zones(self.division.season.shape, self.division.tier)

    def prospect(self, player_id: int, places: int) -> Prospect:
        return prospect(player_id, self.rows, self.to_play, places)


def table_of(division: Division) -> Table:
    """As it stands, in two queries that touch no other division."""
    places = division.places.select_related("player").order_by("seed")
    pairings = Pairing.objects.filter(division=division).with_results().order_by("round", "pk")
    return Table(division, {place.player_id: place for place in places}, list(pairings))


def finishes_of(season: Season) -> list[tuple[Finish, int]]:
    """Where each player of a closed season ended, with their stored move."""
    places = Place.objects.filter(division__season=season).order_by("division", "rank", "seed")
    columns = ("division", "player", "division__tier", "points", "spread", "seed", "move")
    finishes = []
    for _division, group in groupby(places.values_list(*columns), key=lambda row: row[0]):
        rows = list(group)
        for position, (_, player, tier, points, spread, seed, move) in enumerate(rows, 1):
            finish = Finish(player, tier, position, len(rows), points or 0, spread or 0, seed)
            finishes.append((finish, move))
    return finishes


def faults() -> Iterator[str]:
    """Whatever in any table does not follow from its games."""
    for season in Season.objects.select_related("competition").order_by("pk"):
        for division in season.divisions.exclude(stage=Stage.STARTING).order_by("pk"):
            yield from (f"{division}: {fault}" for fault in _faults_of(table_of(division)))
        if season.is_over:
            finishes = finishes_of(season)
            stored = {finish.player: move for finish, move in finishes if move}
            if stored != promotion.moves(finish for finish, _ in finishes):
                yield f"{season}: its promotions do not follow from its tables"


def _faults_of(standing: Table) -> Iterator[str]:
    division, competition = standing.division, standing.division.season.competition
    pairings = [pairing for pairing in standing.pairings if not pairing.is_bye]
    pairs = sorted(pairing.players for pairing in pairings)
    if not {*standing.byes, *(one for pair in pairs for one in pair)} <= standing.places.keys():
        yield "someone who has no place in it is paired"
        return
    if len(set(map(frozenset, pairs))) < len(pairs):
        yield "two players meet twice"
    all_at_once = competition.kind != competition.Kind.SWISS and not competition.is_live
    if all_at_once and pairs != sorted(round_robin.all_pairs(list(standing.places))):
        yield "its pairings are not all against all"
    seats = Seat.objects.filter(game__pairing__division=division)
    seated = {(game, n): one for game, n, one in seats.values_list("game", "number", "player")}
    for pairing in pairings:
        players = tuple(seated.get((pairing.game_id or 0, number)) for number in (0, 1))
        if players != ((None, None) if pairing.absent else pairing.players):
            yield f"the pairing of {pairing} does not have their game"
    if division.stage == Stage.CLOSED:
        if standing.to_play:
            yield "it has closed with a game running"
        if any(_figures(row) != _figures(standing.places[row.player]) for row in standing.rows):
            yield "its stored table does not follow from its games"
