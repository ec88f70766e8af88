from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.rules.bag import DRAW_VERSION, Bag
from games.rules.board import SQUARES, Board
from games.rules.layouts import STANDARD, Layout
from games.rules.tiles import TILE_SETS, Tile, TileSet
from games.rules.turns import Ending, Outcome, State
from players.models import Player

if TYPE_CHECKING:
    from games.models.move import Move

DEFAULT_TURN = timedelta(hours=72)


class GameQuerySet(models.QuerySet["Game"]):
    def running(self) -> "GameQuerySet":
        return self.filter(ended_at__isnull=True)

    def finished(self) -> "GameQuerySet":
        return self.filter(ended_at__isnull=False)

    def played_by(self, player: Player) -> "GameQuerySet":
        return self.filter(seats__player=player)

    def with_seats(self) -> "GameQuerySet":
        """Fetches every game's `pair`, players included, in one more query."""
        seats = Seat.objects.select_related("player")
        return self.prefetch_related(models.Prefetch("seats", seats, to_attr="_seats"))


class Game(models.Model):
    """A game as it stands. All of it follows from the seed and the moves.

    The seed, the bag and the seats' racks are secret until the game has ended.
    """

    edition = models.ForeignKey("words.Edition", models.PROTECT, related_name="games")
    language = models.CharField(_("language"), max_length=8)  # names the tile set
    layout = models.CharField(max_length=225)
    turn_length = models.DurationField(_("time for a turn"), default=DEFAULT_TURN)
    # Whether a draft's words are judged early.
    check_words = models.BooleanField(_("words checked early"), default=False)
    seed = models.BinaryField(max_length=32)
    draw_version = models.PositiveSmallIntegerField(default=DRAW_VERSION)
    started_at = models.DateTimeField(_("began"))

    step = models.PositiveIntegerField(_("moves made"), default=0)
    board = models.JSONField(default=dict)  # square number: tile, lower case for a blank
    bag = models.JSONField(default=list)
    draws = models.PositiveIntegerField(default=0)
    to_move = models.PositiveSmallIntegerField(default=0)
    passes = models.PositiveSmallIntegerField(default=0)
    moved_at = models.DateTimeField()

    # Null once the game has ended, and while a bot is to move.
    deadline = models.DateTimeField(_("deadline"), null=True)
    credited_to = models.DateTimeField()  # outages until then are already in the deadline
    days_given = models.PositiveSmallIntegerField(default=0)  # by the opponent, in this turn
    reminded_of = models.DateTimeField(null=True)  # the last deadline that had its reminder
    sweep_after = models.DateTimeField(null=True)  # set when a sweep failed on this game

    ended_at = models.DateTimeField(_("ended"), null=True)
    ending = models.CharField(_("how it ended"), max_length=16, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)  # a seat's number; null for a draw
    share_token = models.CharField(max_length=32, null=True, blank=True, unique=True)

    # Not stored: the move just made on this object, which a reply need not read back.
    move_made: "Move | None" = None

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(
                fields=["deadline"], name="game_deadline", condition=models.Q(ended_at=None)
            )
        ]

    def __str__(self) -> str:
        return _("Game %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("games:game", args=[self.pk])

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def tile_set(self) -> TileSet:
        return TILE_SETS[self.language]

    @property
    def has_random_board(self) -> bool:
        return self.layout != STANDARD.squares

    @property
    def tiles(self) -> Board:
        return {SQUARES[int(number)]: Tile.parse(tile) for number, tile in self.board.items()}

    @cached_property
    def pair(self) -> tuple["Seat", "Seat"]:
        """The two seats with their players, by number."""
        seats = getattr(self, "_seats", None) or self.seats.select_related("player")
        first, second = sorted(seats, key=lambda seat: seat.number)
        return first, second

    def seat_of(self, player: Player) -> "Seat | None":
        return next((seat for seat in self.pair if seat.player_id == player.pk), None)

    def state(self) -> State:
        """This game as the rules see it, secrets and all."""
        first, second = self.pair
        adjustments = (first.adjustment, second.adjustment)
        return State(
            tile_set=self.tile_set,
            layout=Layout(self.layout),
            board=self.tiles,
            bag=Bag(bytes(self.seed), tuple(self.bag), self.draws),
            racks=(tuple(first.rack), tuple(second.rack)),
            scores=(first.score, second.score),
            to_move=self.to_move,
            passes=self.passes,
            outcome=Outcome(Ending(self.ending), self.winner, adjustments) if self.ending else None,
        )

    def set_state(self, state: State) -> None:
        """Copy `state` into this game and its seats, without saving."""
        self.board = {str(square.number): str(tile) for square, tile in state.board.items()}
        self.bag, self.draws = list(state.bag.tiles), state.bag.draws
        self.to_move, self.passes = state.to_move, state.passes
        for seat in self.pair:
            seat.rack, seat.score = list(state.racks[seat.number]), state.scores[seat.number]
        if outcome := state.outcome:
            self.ending, self.winner = outcome.ending, outcome.winner
            for seat in self.pair:
                seat.adjustment = outcome.adjustments[seat.number]
                results = {None: Seat.Result.DRAWN, seat.number: Seat.Result.WON}
                seat.result = results.get(outcome.winner, Seat.Result.LOST)


class Seat(models.Model):
    """One player's side of a game. Seat 0 moves first."""

    class Result(models.TextChoices):
        WON = "won"
        LOST = "lost"
        DRAWN = "drawn"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats", db_index=False
    )
    rack = models.JSONField(default=list)
    score = models.IntegerField(default=0)
    adjustment = models.IntegerField(default=0)  # for the racks at the end; part of the score
    result = models.CharField(max_length=8, choices=Result, blank=True)  # empty while running
    unread = models.PositiveIntegerField(default=0)  # chat messages
    muted = models.BooleanField(default=False)  # whether this player has muted the chat

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_to_a_seat")]
        indexes = [models.Index(fields=["player", "result"], name="seat_player_result")]

    def __str__(self) -> str:
        return f"Seat {self.number} of game {self.game_id}"

    @property
    def other(self) -> "Seat":
        return self.game.pair[1 - self.number]

    @property
    def is_to_move(self) -> bool:
        return not self.game.is_over and self.game.to_move == self.number
