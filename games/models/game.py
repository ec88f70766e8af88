from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core.ids import listed
from core.prepared import prepared
from games.models.terms import OnTerms, Pool, Terms
from games.rules.bag import DRAW_VERSION, Bag
from games.rules.board import SQUARES, Board
from games.rules.clocks import NO_TIME
from games.rules.layouts import STANDARD, Layout
from games.rules.tiles import TILE_SETS, Tile, TileSet
from games.rules.turns import Ending, Outcome, State
from players.models import Player


class ClockState(models.TextChoices):
    """Whose clock runs, or why nobody's does."""

    RUNNING = "running"  # that of the player to move, but for their vacation
    WAITING = "waiting"  # for both players to come to a live game
    BOT = "bot"  # which is to move, and has no clock
    OVER = "over"


class GameQuerySet(models.QuerySet["Game"]):
    def running(self) -> "GameQuerySet":
        return self.filter(ended_at__isnull=True)

    def finished(self) -> "GameQuerySet":
        return self.filter(ended_at__isnull=False)

    def played_by(self, player: Player) -> "GameQuerySet":
        return self.filter(seats__player=player)

    def with_dictionary(self) -> "GameQuerySet":
        """Joins its name, without the edition's words."""
        unused = "edition__added", "edition__removed", "edition__created_at"
        return self.select_related("edition__dictionary").defer(*unused)

    def with_seats(self) -> "GameQuerySet":
        """Fetches every game's `pair`, players included, in one more query."""
        seats = Seat.objects.select_related("player")
        return self.prefetch_related(models.Prefetch("seats", seats, to_attr="_seats"))

    def to_end(self) -> list["Game"]:
        """With their pairs, but of each player only `is_bot`. For ending hundreds at once."""
        games = list(self)
        seats = list(Seat.objects.filter(game__in=listed(game.pk for game in games)))
        # For a join of this size, PostgreSQL would read every player.
        players = Player.objects.filter(pk__in=listed(seat.player_id for seat in seats))
        by_id = players.only("bot_level").in_bulk()
        for seat in seats:
            seat.player = by_id[seat.player_id]
        return _given_pairs(games, seats)


class Game(OnTerms):
    """A game as it stands. All of it follows from the seed and the moves.

    The seed, the bag and the seats' racks are secret until the game has ended.
    """

    edition = models.ForeignKey("words.Edition", models.PROTECT, related_name="games")
    language = models.CharField(_("language"), max_length=8)  # names the tile set
    layout = models.CharField(max_length=225)
    seed = models.BinaryField(max_length=32)
    draw_version = models.PositiveSmallIntegerField(default=DRAW_VERSION)
    started_at = models.DateTimeField(_("began"))
    pool = models.CharField(max_length=8, choices=Pool, blank=True)  # empty if it is not rated
    watch_token = models.CharField(max_length=32, null=True, blank=True, unique=True)

    # Started by a higher app, not by its players. The label leads to that app's page.
    arranged = models.BooleanField(default=False)
    label = models.CharField(max_length=200, blank=True)
    address = models.CharField(max_length=200, blank=True)
    group = models.ForeignKey("players.FriendGroup", models.SET_NULL, null=True, related_name="+")

    step = models.PositiveIntegerField(_("moves made"), default=0)
    board = models.JSONField(default=dict)  # square number: tile, lower case for a blank
    bag = models.JSONField(default=list)
    draws = models.PositiveIntegerField(default=0)
    to_move = models.PositiveSmallIntegerField(default=0)
    passes = models.PositiveSmallIntegerField(default=0)
    moved_at = models.DateTimeField()

    clock_state = models.CharField(max_length=8, choices=ClockState, default=ClockState.RUNNING)
    # When the turn runs out or, while waiting, by when the players must have come.
    deadline = models.DateTimeField(_("deadline"), null=True)
    # Between this and the deadline, the clock stands still for `paused`, and otherwise runs.
    counted_from = models.DateTimeField()
    paused = models.DurationField(default=NO_TIME)
    gifts = models.PositiveSmallIntegerField(default=0)  # of time, by the opponent, in this turn
    reminded_of = models.DateTimeField(null=True)  # the last deadline that had its reminder
    sweep_after = models.DateTimeField(null=True)  # set when a sweep failed on this game

    ended_at = models.DateTimeField(_("ended"), null=True)
    ending = models.CharField(_("how it ended"), max_length=16, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)  # a seat's number; null if nobody won
    share_token = models.CharField(max_length=32, null=True, blank=True, unique=True)

    MAX_RUNNING = 30  # for one player, not counting arranged games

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
    def topic(self) -> str:
        """What pages follow to hear of every change to this game."""
        return f"game:{self.pk}"

    @property
    def terms(self) -> Terms:
        return self._terms(self.edition.dictionary, self.has_random_board)

    @property
    def mover(self) -> "Seat":
        return self.pair[self.to_move]

    @property
    def warning(self) -> timedelta:
        """How long before its deadline this turn is urgent."""
        return self.clock.warning(self.mover.bank)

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
        return _paired(self, getattr(self, "_seats", None) or _seats_in(self.pk))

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
        if state.outcome:
            self.set_outcome(state.outcome)

    def set_outcome(self, outcome: Outcome) -> None:
        self.ending, self.winner = outcome.ending, outcome.winner
        for seat in self.pair:
            seat.adjustment = outcome.adjustments[seat.number]
            seat.result = _result(outcome, seat.number)


class SeatQuerySet(models.QuerySet["Seat"]):
    def counted(self) -> "SeatQuerySet":
        """Those that count towards a player's limit of running games."""
        return self.filter(result="", game__arranged=False)


class Seat(models.Model):
    """One player's side of a game. Seat 0 moves first."""

    class Result(models.TextChoices):
        WON = "won"
        LOST = "lost"
        DRAWN = "drawn"
        VOID = "void"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats", db_index=False
    )
    rack = models.JSONField(default=list)
    score = models.IntegerField(default=0)
    adjustment = models.IntegerField(default=0)  # for the racks at the end; part of the score
    result = models.CharField(max_length=8, choices=Result, blank=True)  # empty while running
    bank = models.DurationField(default=NO_TIME)  # as it was when their last turn ended
    came = models.BooleanField(default=False)  # to a live game that was waiting for them
    unread = models.PositiveIntegerField(default=0)  # chat messages
    muted = models.BooleanField(default=False)  # whether this player has muted the chat

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_to_a_seat")]
        indexes = [
            models.Index(fields=["player", "result"], name="seat_player_result"),
            # Without it, PostgreSQL finds a player's latest game by reading back through all.
            models.Index(fields=["player", "game"], name="seat_player_game"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of game {self.game_id}"

    @property
    def other(self) -> "Seat":
        return self.game.pair[1 - self.number]

    @property
    def is_to_move(self) -> bool:
        return not self.game.is_over and self.game.to_move == self.number


@prepared
def _seats_in(game_id: int) -> SeatQuerySet:
    return Seat.objects.filter(game=game_id).select_related("player")


@prepared
def _seats_to_list(games: list[Game]) -> SeatQuerySet:
    unused = "rack", "player__password", "player__date_joined", "player__last_login"
    return Seat.objects.filter(game__in=games).select_related("player").defer(*unused)


def seated(games: list[Game]) -> list[Game]:
    """`games`, with every `pair` read in one query. For lists, which need no racks."""
    return _given_pairs(games, _seats_to_list(games) if games else [])


def _given_pairs(games: list[Game], seats: Iterable[Seat]) -> list[Game]:
    by_game = defaultdict(list)
    for seat in seats:
        by_game[seat.game_id].append(seat)
    for game in games:
        game.pair = _paired(game, by_game[game.pk])
    return games


def _paired(game: Game, seats: list[Seat]) -> tuple[Seat, Seat]:
    first, second = sorted(seats, key=lambda seat: seat.number)
    first.game = second.game = game
    return first, second


def _result(outcome: Outcome, seat: int) -> Seat.Result:
    if outcome.ending is Ending.CALLED_OFF:
        return Seat.Result.VOID
    if outcome.winner is None and outcome.ending is not Ending.FORFEIT:
        return Seat.Result.DRAWN
    return Seat.Result.WON if outcome.winner == seat else Seat.Result.LOST
