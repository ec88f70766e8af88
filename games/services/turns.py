"""Everything that moves a game on. People, bots and the sweep all come through here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Move, Seat
from games.rules.refusals import Illegal, Reason
from games.rules.turns import Action, Ending, Play, Resign, take_turn
from games.services.aftermath import after_turns
from games.services.clock import CLOCK_FIELDS, credit_outages, overdue, start_clock
from games.services.wording import IllegalMove
from players import outages
from players.changes import bump
from players.inserting import insert_all
from players.models import Player
from players.refusals import Refused
from words.editions import graph_of

MAX_DAYS_GIVEN = 14

_TURN_FIELDS = ["step", "moved_at", "days_given", "ended_at", "ending", "winner", *CLOCK_FIELDS]
_TILE_FIELDS = ["board", "bag", "draws", "to_move", "passes"]


class Stale(Refused):
    """A repeat, or an action from a page that shows an earlier step."""

    status = 409

    def __init__(self) -> None:
        super().__init__(_("The game had already moved on. This is how it stands now."))


def act(game_id: int, player: Player, action: Action, step: int | None = None) -> Game:
    """The game after `player`'s action against `step`. Only resigning needs no step.

    Raises `Game.DoesNotExist` unless the player is in that game, and otherwise `Refused`.
    """
    with _open_turn(game_id, player) as (seat, now):
        game = seat.game
        if step != game.step and not isinstance(action, Resign):
            raise Stale
        game.move_made = _advance(game, seat.number, action, now)
        game.move_made.save()
        game.save(update_fields=_TURN_FIELDS + _TILE_FIELDS)
        for changed in game.pair if game.is_over else [seat]:
            changed.save(update_fields=["rack", "score", "adjustment", "result"])
        after_turns([game], now)
    return game


def give_a_day(game_id: int, player: Player, step: int, days_given: int) -> Game:
    """Add a day to the opponent's turn. `step` and `days_given` are what the player saw."""
    with _open_turn(game_id, player) as (seat, _now):
        game = seat.game
        if (step, days_given) != (game.step, game.days_given):
            raise Stale
        credit_outages([game])
        if seat.is_to_move or not game.deadline:
            raise Refused(_("You can give time only while your opponent’s clock runs."))
        if game.days_given >= MAX_DAYS_GIVEN:
            raise Refused(
                _("A turn can get at most %(days)d more days.") % {"days": MAX_DAYS_GIVEN}
            )
        game.deadline += timedelta(days=1)
        game.days_given += 1
        game.save(update_fields=["days_given", *CLOCK_FIELDS])
        bump(*(seat.player_id for seat in game.pair))
    return game


def up_to_date(games: Sequence[Game]) -> list[Game]:
    """`games` as a page must show them: outages credited, and overdue turns resigned."""
    credit_outages(games)
    now = timezone.now()
    if late := [game.pk for game in games if game.deadline and game.deadline < now]:
        outages.note_site_is_up(now)
        fresh = {game.pk: game for game in resign_overdue(late, now)}
        return [fresh.get(game.pk, game) for game in games]
    return list(games)


@transaction.atomic
def resign_overdue(game_ids: Sequence[int], now: datetime) -> list[Game]:
    """Those games, with each that is overdue at `now` lost by the player who was to move."""
    games = list(
        Game.objects.select_for_update(no_key=True)
        .filter(pk__in=game_ids)
        .order_by("pk")
        .with_seats()
    )
    _check_clocks(games, now)
    return games


@contextmanager
def _open_turn(game_id: int, player: Player) -> Iterator[tuple[Seat, datetime]]:
    """Lock a running game for one of its players, and give their seat and the time."""
    with transaction.atomic():
        game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
        if not (seat := game.seat_of(player)):
            raise Game.DoesNotExist
        now = timezone.now()
        if game.deadline and game.deadline < now:
            # This may be the first request after a restart, ahead of the first heartbeat.
            outages.note_site_is_up(now)
            _check_clocks([game], now)
        if not game.is_over:
            yield seat, now
            return
    # Raised outside the transaction, which has to keep a timeout that it found.
    if game.ending == Ending.TIMED_OUT:
        raise Refused(_("This game has ended: the time for the turn ran out."))
    raise IllegalMove(Illegal(Reason.GAME_OVER), game)


def _check_clocks(games: Sequence[Game], now: datetime) -> None:
    deadlines = {game.pk: game.deadline for game in games}
    late = overdue(games, now)
    spared = [game for game in set(games) - set(late) if game.deadline != deadlines[game.pk]]
    Game.objects.bulk_update(spared, CLOCK_FIELDS)
    if not late:
        return
    insert_all([_advance(game, game.to_move, Resign(timed_out=True), now) for game in late])
    # Each loses in the same way, so a few plain updates serve for any number of games.
    Game.objects.filter(pk__in=[game.pk for game in late]).update(
        **{field: getattr(late[0], field) for field in _TURN_FIELDS}
        | {"step": F("step") + 1, "winner": 1 - F("to_move")}
    )
    for result in (Seat.Result.WON, Seat.Result.LOST):
        seats = [seat.pk for game in late for seat in game.pair if seat.result == result]
        Seat.objects.filter(pk__in=seats).update(result=result)
    after_turns(late, now)


def _advance(game: Game, seat: int, action: Action, now: datetime) -> Move:
    """Apply the rules to `game` and its seats in memory, and give the move to save."""
    words = graph_of(game.edition_id) if isinstance(action, Play) else None
    try:
        turn = take_turn(game.state(), seat, action, words)
    except Illegal as illegal:
        raise IllegalMove(illegal, game) from None
    move = Move.of(game, seat, action, turn.score, now)
    game.set_state(turn.state)
    game.step += 1
    game.ended_at = now if turn.state.outcome else None
    start_clock(game, now)
    return move
