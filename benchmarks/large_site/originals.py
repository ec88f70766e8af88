"""Players, games and attempts made through the site's own services."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from itertools import count, islice

from django.test import Client

from benchmarks.large_site.tables import Person, Request
from games.engine.moves import best_plays
from games.engine.position import Position
from games.models import Game
from games.notation import read_placements
from games.rules.board import Placement
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS
from games.rules.turns import Play, State, deal, take_turn
from games.services.starting import start_game
from games.services.turns import act
from players.models import Player, Token
from players.services import tokens
from puzzles.models import Puzzle
from puzzles.queries.lexicons import lexicon_for
from puzzles.rules.attempt import Step
from puzzles.rules.languages import ENGLISH
from puzzles.rules.solver import solve
from words.queries.editions import current_edition
from words.shipped import shipped_graph

DICTIONARY = "en-us"
_SEEDS = 20


def notation(placements: Sequence[Placement]) -> str:
    return " ".join(f"{square.name}={tile}" for square, tile in sorted(placements))


@cache
def transcripts() -> dict[bytes, list[str]]:
    """By seed, the plays of a whole game in which each turn takes the highest score."""
    seeds = (number.to_bytes(32) for number in count())
    games = ((seed, top_plays(deal(TILE_SETS["en"], STANDARD, seed))) for seed in seeds)
    return dict(islice(((seed, plays) for seed, plays in games if plays), _SEEDS))


def top_plays(state: State) -> list[str]:
    """Those that follow, to the game's end. Nothing, if a player would have to pass."""
    plays = []
    while not state.outcome:
        best = best_plays(Position.to_move(state), shipped_graph(DICTIONARY), limit=1)
        if not best:
            return []
        plays.append(notation(best[0].placements))
        state = take_turn(state, state.to_move, Play(best[0].placements), None).state
    return plays


def played_game(players: Sequence[Player], seed: bytes, turns: int | None) -> Game:
    """The game of that seed after so many turns, or at its end."""
    game = start_game(players[0], players[1], current_edition(DICTIONARY), seed=seed)
    for step, tiles in enumerate(transcripts()[seed][:turns]):
        game = act(game.pk, players[step % 2], Play(read_placements(tiles)), step)
    return game


def new_players(prefix: str, number: int) -> list[Player]:
    players = (Player(username=f"{prefix}{n}", time_zone="UTC") for n in range(number))
    return Player.objects.bulk_create(players)


def signed_in(player: Player) -> Person:
    client = Client()
    client.force_login(player)
    return Person(player.username, client.cookies["sessionid"].value)


def with_token(player: Player) -> Person:
    return Person(player.username, token=tokens.make(player, "Benchmark", Token.Scope.PLAY)[0])


@cache
def winning_steps(day: date) -> tuple[str, tuple[Step, ...]]:
    """That day's grid, and a way to win on it."""
    puzzle = Puzzle.objects.of(ENGLISH).get(date=day)
    solution = solve(puzzle.start, lexicon_for(puzzle).common)
    assert solution
    return puzzle.grid, solution.steps


def wordif_requests(person: Person, day: date) -> list[Request]:
    grid, steps = winning_steps(day)
    return [
        Request(
            "wordif_step",
            person,
            f"/wordif/{day}/",
            {"number": number, "grid": grid, "do": step.do.value, "text": step.text},
        )
        for number, step in enumerate(steps)
    ]
