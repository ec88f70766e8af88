from datetime import datetime

from django.db import models

from games.models.game import Game
from games.rules.board import Placement, Square
from games.rules.scoring import Score
from games.rules.tiles import Tile
from games.rules.turns import Action, CallOff, Close, Forfeit, Pass, Play, Resign, Swap


class Move(models.Model):
    """One action in a game. Moves are only ever added."""

    class Kind(models.TextChoices):
        PLAY = "play"
        SWAP = "swap"
        PASS = "pass"
        RESIGN = "resign"
        TIMEOUT = "timeout"
        FORFEIT = "forfeit"
        NO_SHOW = "no_show"  # both forfeit
        CLOSE = "close"
        CALL_OFF = "call_off"

    TURNS = (Kind.PLAY, Kind.SWAP, Kind.PASS)

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    step = models.PositiveIntegerField()  # from 0: the game's step that it was made against
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    # A play's [row, column, tile] triples, or a swap's tiles, which are secret until the end.
    tiles = models.JSONField(default=list)
    words = models.JSONField(default=list)  # [word, points] pairs, the main word first
    points = models.IntegerField(default=0)
    bingo = models.BooleanField(default=False)
    made_at = models.DateTimeField()
    took_ms = models.PositiveBigIntegerField(null=True)  # on the clock, in a game with a bank

    class Meta:
        ordering = ["step"]
        constraints = [models.UniqueConstraint(fields=["game", "step"], name="one_move_a_step")]

    def __str__(self) -> str:
        return f"Move {self.step} of game {self.game_id}"

    @classmethod
    def of(
        cls, game: Game, seat: int, action: Action, score: Score | None, now: datetime
    ) -> "Move":
        """`action` as the game's next move, unsaved."""
        move = cls(game=game, step=game.step, seat=seat, made_at=now)
        match action:
            case Play(placements):
                move.kind = cls.Kind.PLAY
                move.tiles = [[*square, str(tile)] for square, tile in sorted(placements)]
            case Swap(tiles):
                move.kind, move.tiles = cls.Kind.SWAP, list(tiles)
            case _:
                move.kind = _KINDS[action]
        if score:
            move.words = [[word.text, word.points] for word in score.words]
            move.points, move.bingo = score.points, bool(score.bingo)
        return move

    @property
    def action(self) -> Action:
        match self.kind:
            case self.Kind.PLAY:
                return Play(self.placements)
            case self.Kind.SWAP:
                return Swap(tuple(self.tiles))
        return _ACTIONS[self.kind]

    @property
    def placements(self) -> tuple[Placement, ...]:
        if self.kind != self.Kind.PLAY:
            return ()
        return tuple(
            Placement(Square(row, column), Tile.parse(tile)) for row, column, tile in self.tiles
        )

    @property
    def squares(self) -> tuple[Square, ...]:
        played = self.tiles if self.kind == self.Kind.PLAY else ()
        return tuple(Square(row, column) for row, column, _tile in played)

    @property
    def word(self) -> str:
        """A play's main word."""
        return str(self.words[0][0]) if self.words else ""


_ACTIONS: dict[str, Action] = {
    Move.Kind.PASS: Pass(),
    Move.Kind.RESIGN: Resign(),
    Move.Kind.TIMEOUT: Resign(timed_out=True),
    Move.Kind.FORFEIT: Forfeit(),
    Move.Kind.NO_SHOW: Forfeit(both=True),
    Move.Kind.CLOSE: Close(),
    Move.Kind.CALL_OFF: CallOff(),
}
_KINDS = {action: kind for kind, action in _ACTIONS.items()}
