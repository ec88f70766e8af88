from collections.abc import Iterable
from functools import cached_property

from django.db import models

from games.engine.choices import Choice
from games.engine.position import Position
from games.notation import read_placements
from games.rules.board import SQUARES, Placement
from games.rules.layouts import Layout
from games.rules.tiles import TILE_SETS, Tile
from games.rules.turns import Play


def written(placements: Iterable[Placement]) -> str:
    """A play as the game page sends it, in reading order, so that equal plays are equal texts."""
    return " ".join(f"{square.name}={tile}" for square, tile in sorted(placements))


class Posed(models.Model):
    """A position with all that judging a play needs, so that no page loads the engine.

    `answers` and `points` are secret until a try has ended.
    """

    edition = models.ForeignKey("words.Edition", models.PROTECT, related_name="+", db_index=False)
    language = models.CharField(max_length=8)  # names the tile set
    layout = models.CharField(max_length=225)
    board = models.JSONField()  # square number: tile, lower case for a blank
    rack = models.JSONField()
    answers = models.JSONField()  # the best play, then each that is as good
    points = models.IntegerField()  # of the best play

    class Meta:
        abstract = True

    def pose(self, position: Position, answers: Iterable[Play], points: int) -> None:
        """Copy these in, without saving."""
        self.layout, self.rack, self.points = position.layout.squares, list(position.rack), points
        self.board = {str(square.number): str(tile) for square, tile in position.board.items()}
        self.answers = [written(play.placements) for play in answers]

    @cached_property
    def position(self) -> Position:
        board = {SQUARES[int(number)]: Tile.parse(tile) for number, tile in self.board.items()}
        return Position(TILE_SETS[self.language], Layout(self.layout), board, tuple(self.rack))

    @property
    def best(self) -> Choice:
        return self.choice(read_placements(self.answers[0]), self.points)

    def choice(self, placements: Iterable[Placement], points: int) -> Choice:
        """A legal play in this position, with the tiles that it keeps."""
        play, kept = Play(tuple(sorted(placements))), list(self.rack)
        for _square, tile in play.placements:
            kept.remove(tile.on_rack)
        return Choice(play, points, tuple(kept))
