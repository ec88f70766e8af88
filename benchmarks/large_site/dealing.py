"""New games whose every play is known, stored in a few queries however many they are."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import cycle

from django.db import transaction
from django.utils import timezone

from benchmarks.large_site import originals
from benchmarks.large_site.tables import Person, Request, Script
from competitions.models import Competition, Entry
from games.engine.levels import Level
from games.models import Game, Seat, Terms
from games.rules.clocks import CLOCKS
from games.services.bots import start_bot_game
from games.services.clock import start_clock
from games.services.starting import deal_game
from players.models import Player
from words.queries.editions import current_edition

LONGER_THAN_A_RUN = timedelta(hours=12)


@transaction.atomic
def new_scripts(
    prefix: str, pairs: int, *, games_each: int = 1, api: bool = False, live: bool = False
) -> list[Script]:
    """Games between pairs of new players, a pair's games together. Live ones have begun."""
    players = originals.new_players(prefix, 2 * pairs)
    people = list(map(originals.with_token if api else originals.signed_in, players))
    seats = [slice(2 * pair, 2 * pair + 2) for pair in range(pairs) for _ in range(games_each)]
    games = _deal([players[two] for two in seats], live=live)
    plays, sort = originals.transcripts(), "live_" * live
    return [
        Script(game.pk, (first, second), plays[bytes(game.seed)], 0, sort)
        for game, (first, second) in zip(games, (people[two] for two in seats), strict=True)
    ]


def _deal(pairs: Sequence[Sequence[Player]], *, live: bool) -> list[Game]:
    edition, now = current_edition(originals.DICTIONARY), timezone.now()
    terms = Terms(edition.dictionary, clock=CLOCKS["20+0"]) if live else Terms(edition.dictionary)
    games = [
        deal_game(first, second, edition, terms, now, seed=seed)
        for (first, second), seed in zip(pairs, cycle(originals.transcripts()))
    ]
    for game in games if live else []:
        for seat in game.pair:
            seat.bank = LONGER_THAN_A_RUN
        start_clock(game, now)
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create(seat for game in games for seat in game.pair)
    return games


def new_bot_games(prefix: str, games: int) -> dict[int, Person]:
    terms = Terms(current_edition(originals.DICTIONARY).dictionary)
    return {
        start_bot_game(player, Level.CASUAL, terms).pk: originals.signed_in(player)
        for player in originals.new_players(prefix, games)
    }


def new_league(name: str, entrants: Sequence[Player], **fields: object) -> Competition:
    league = Competition.objects.create(
        name=name,
        kind=Competition.Kind.LEAGUE,
        dictionary_id=originals.DICTIONARY,
        clock="8h+48h",
        **fields,
    )
    Entry.objects.bulk_create(Entry(competition=league, player=player) for player in entrants)
    return league


def passing(game_id: int, person: Person, step: int) -> Request:
    return Request("move", person, f"/wordfeud/{game_id}/pass/", {"step": step})
