"""What each picture shows. None holds a name, a rack or an answer."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.display.review_card import Card, Part
from games.models import Game
from games.rules.board import Board, Square, parse_board
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS, TileSet
from puzzles.rules.languages import LANGUAGES

WIDTH, HEIGHT = 1200, 630

# Each tile's square, its letter, and its value, which a blank does not have.
Tiles = tuple[tuple[Square, str, int], ...]


@dataclass(frozen=True)
class FinalBoard:
    layout: str
    tiles: Tiles
    scores: tuple[int, int]
    winner: int | None


@dataclass(frozen=True)
class Crossword:
    """The middle of a board, close up."""

    layout: str
    tiles: Tiles


@dataclass(frozen=True)
class WordifCard:
    language: str


@dataclass(frozen=True)
class ReviewCard:
    """A margin split into luck and skill. The player whose card it is comes first."""

    verdict: str
    sides: tuple[str, ...]
    scores: tuple[int, ...]
    losses: tuple[str, ...]
    caption: str  # of the losses
    parts: tuple[Part, ...]


Scene = FinalBoard | Crossword | WordifCard | ReviewCard


def review_card(card: Card) -> ReviewCard:
    losses = (it.lost_a_turn for it in card.contestants)
    return ReviewCard(
        card.verdict,
        (_("Me"), _("Opponent")),
        tuple(it.score for it in card.contestants),
        tuple("" if it is None else number_format(round(it, 1), 1) for it in losses),
        _("Points lost a turn"),
        card.parts,
    )


def final_board(game: Game) -> FinalBoard:
    first, second = game.pair
    tiles = _tiles(game.tiles, game.tile_set)
    return FinalBoard(game.layout, tiles, (first.score, second.score), game.winner)


def _tiles(board: Board, tile_set: TileSet) -> Tiles:
    return tuple(
        (square, tile.letter, 0 if tile.blank else tile_set.values[tile.letter])
        for square, tile in sorted(board.items())
    )


def _crossword(rows: str) -> Crossword:
    """From the five rows and nine columns around the centre."""
    board = parse_board([""] * 5 + [f"...{row}" for row in rows.split()])
    return Crossword(STANDARD.squares, _tiles(board, TILE_SETS["en"]))


# The pictures that are the same for everyone, by the name in their address.
CARDS: Mapping[str, Scene] = {
    "site": _crossword("...P ...L ..GAMES ...Y"),
    "invitation": _crossword("....Y ....O ...TURN ....R"),
    "finder": _crossword("......W ......O .FINDER ......D"),
    "friends": _crossword("...J ...O .FRIENDS ...N"),
    "competition": _crossword(". ......C ..LEAGUE ......P"),
    **{f"wordif-{code}": WordifCard(language.name) for code, language in LANGUAGES.items()},
}
