"""Everything that moves a game on. People, bots and the sweep all come through here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import OperationalError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.ids import listed
from core.limits import Limit
from core.prepared import prepared
from core.refusals import Illegal, Refused, Stale
from games.models import ClockState, Game, Move, Seat
from games.queries import deadlines
from games.refusals import refusal_of
from games.rules.clocks import MOST_GIFTS, NO_TIME
from games.rules.refusals import Reason
from games.rules.turns import Action, CallOff, Ending, Forfeit, Play, Resign, Stop, take_turn
from games.services import clock
from games.services.aftermath import after_turns, publish
from games.services.clock import CLOCK_FIELDS
from games.services.reminders import notify_of_day_given
from players.models import Player
from players.queries import presence
from players.services import outages
from players.writing import insert_all, update_row
from words.queries.editions import graph_of

# Refused tries count too, so this also bounds how fast the dictionary can be probed.
_ACTIONS = Limit("wordfeud-action", 120, 60)

_END_FIELDS = ["moved_at", "gifts", "ended_at", *CLOCK_FIELDS]
_TURN_FIELDS = ["step", "ending", "winner", "board", "bag", "draws", "to_move", "passes"]


@dataclass(frozen=True, slots=True)
class Acted:
    """The player's seat in the game as it now stands, and the move that made it so."""

    seat: Seat
    move: Move


def submit(
    game_id: int,
    player: Player,
    action: Action,
    step: int | None = None,
    arrived: datetime | None = None,
) -> Acted:
    """Take a person's action against `step`, which only resigning does without.

    Their turn ended when the request `arrived`, however long it has waited since.
    Raises `Game.DoesNotExist` unless the player is in that game, and otherwise `Refused`.
    """
    arrived = arrived or timezone.now()
    _ACTIONS.spend(player.pk)
    return _act(game_id, player, action, step, arrived)


def act(game_id: int, player: Player, action: Action, step: int | None = None) -> Game:
    """The game after an action that the site takes for `player`, which no rate limit counts."""
    return _act(game_id, player, action, step, timezone.now()).seat.game


def _act(
    game_id: int, player: Player, action: Action, step: int | None, arrived: datetime
) -> Acted:
    with _open_turn(game_id, player, arrived) as (seat, now):
        game = seat.game
        if step != game.step and not isinstance(action, Resign):
            raise _stale()
        if game.clock_state == ClockState.WAITING:
            if not isinstance(action, Resign):
                raise Refused(_("The game begins when both players have it open."), "not_begun")
            action = Forfeit() if game.arranged else CallOff()
        took = clock.stop_clock(game, arrived, turn_taken=not isinstance(action, Stop))
        move = _advance(game, seat.number, action, now)
        if took is not None and not isinstance(action, Stop):
            move.took_ms = took // timedelta(milliseconds=1)
        move.save()
        update_row(game, _TURN_FIELDS + _END_FIELDS)
        for changed in game.pair if game.is_over else [seat]:
            update_row(changed, ["rack", "score", "adjustment", "result", "bank"])
        after_turns([game], now)
    return Acted(seat, move)


def give_time(game_id: int, player: Player, step: int, gifts: int) -> Seat:
    """Add a day, or a minute if live, to the opponent's turn. `step` and `gifts` are as seen."""
    _ACTIONS.spend(player.pk)
    with _open_turn(game_id, player, timezone.now()) as (seat, _now):
        game, live = seat.game, seat.game.clock.is_live
        if game.arranged:
            raise Refused(_("Time cannot be given in a competition."), "no_giving_time")
        if step == game.step and gifts < game.gifts and not seat.is_to_move:
            if live:
                raise Stale(_("You have already given that minute."))
            raise Stale(_("You have already given that day."))
        if (step, gifts) != (game.step, game.gifts):
            raise _stale()
        if seat.is_to_move or game.clock_state != ClockState.RUNNING:
            raise Refused(
                _("You can give time only while your opponent’s clock runs."), "clock_not_running"
            )
        if game.gifts >= MOST_GIFTS:
            if live:
                wording = _("A turn can get at most %(minutes)d more minutes.")
                raise Refused(wording, "too_much_time", minutes=MOST_GIFTS)
            wording = _("A turn can get at most %(days)d more days.")
            raise Refused(wording, "too_much_time", days=MOST_GIFTS)
        clock.add_time(game, game.clock.gift)
        game.gifts += 1
        game.save(update_fields=["gifts", *CLOCK_FIELDS])
        if not live:
            notify_of_day_given(game)
        publish([game])
    return seat


def up_to_date(games: Sequence[Game]) -> list[Game]:
    """`games` as a page must show them: outages credited, and overdue turns lost."""
    deadlines.credit_outages(games)
    now = timezone.now()
    if late := [game.pk for game in games if clock.is_late(game, now)]:
        # While nothing can be written, nobody can move: the game stands, and can still be read.
        with suppress(OperationalError):
            outages.note_site_is_up(now)
            resign_overdue(late, now)
            fresh = Game.objects.with_seats().in_bulk(late)
            return [fresh.get(game.pk, game) for game in games]
    return list(games)


def settle_games_of(player: Player) -> None:
    """End `player`'s overdue games, before a page lists them."""
    up_to_date(_past_deadline(player, timezone.now()))


@prepared
def _past_deadline(player: Player, now: datetime) -> QuerySet[Game]:
    own = Game.objects.filter(seats__player=player, seats__result="")
    return own.filter(deadline__lt=now).with_seats()


@transaction.atomic
def resign_overdue(game_ids: Sequence[int], now: datetime) -> list[Game]:
    """Those games, with each that is overdue at `now` lost by whoever let its time run out."""
    locked = Game.objects.select_for_update(no_key=True).filter(pk__in=listed(game_ids))
    games = locked.order_by("pk").to_end()
    before = [game.deadline for game in games]
    deadlines.credit_outages(games)
    moved = [game for game, was in zip(games, before, strict=True) if game.deadline != was]
    Game.objects.bulk_update(moved, CLOCK_FIELDS)
    if moved:
        publish(moved)
    end_games([_out_of_time(game) for game in games if clock.is_late(game, now)], now)
    return games


def end_games(
    ends: Sequence[tuple[Game, int, Stop]], now: datetime, *, quiet: bool = False
) -> None:
    """End each locked, running game by the given seat's action, in a few queries however many."""
    if not ends:
        return
    insert_all([_advance(game, seat, action, now) for game, seat, action in ends])
    games = [game for game, _seat, _action in ends]
    by_outcome, by_result = defaultdict(list), defaultdict(list)
    for game in games:
        by_outcome[game.ending, game.winner].append(game.pk)
        for seat in game.pair:
            by_result[seat.result].append(seat.pk)
    alike = {field: getattr(games[0], field) for field in _END_FIELDS} | {"counted_from": now}
    for (ending, winner), ids in by_outcome.items():
        ended = Game.objects.filter(pk__in=listed(ids))
        ended.update(**alike, step=F("step") + 1, ending=ending, winner=winner)
    for result, ids in by_result.items():
        Seat.objects.filter(pk__in=listed(ids)).update(result=result)
    flagged = [game.mover for game in games if game.bank and game.ending == Ending.TIMED_OUT]
    for seat in flagged:
        seat.bank = NO_TIME
    Seat.objects.filter(pk__in=[seat.pk for seat in flagged]).update(bank=NO_TIME)
    after_turns(games, now, quiet=quiet)


@contextmanager
def _open_turn(game_id: int, player: Player, arrived: datetime) -> Iterator[tuple[Seat, datetime]]:
    """Lock a running game for one of its players, and give their seat and the time."""
    with transaction.atomic():
        game = _locked.first(game_id)
        if not game or not (seat := game.seat_of(player)):
            raise Game.DoesNotExist
        now = timezone.now()
        late = game.deadline is not None and game.deadline < arrived
        # This may be the first request after an outage, ahead of the first heartbeat.
        if late or (game.clock.is_live and now - outages.known_until(now) > outages.LONGEST_HICCUP):
            outages.note_site_is_up(now)
        if late and game.deadline:
            deadlines.credit_outages([game])
            # The other player's request must not beat a move that arrived in time.
            if game.deadline < arrived and (seat.is_to_move or clock.is_late(game, now)):
                end_games([_out_of_time(game)], now)
        if not game.is_over:
            yield seat, now
            return
    # Raised outside the transaction, which has to keep a timeout that it found.
    if game.ending == Ending.TIMED_OUT:
        raise Refused(_("This game has ended: the time for the turn ran out."), "timed_out")
    raise refusal_of(Illegal(Reason.GAME_OVER), game)


@prepared
def _locked(game_id: int) -> QuerySet[Game]:
    return Game.objects.select_for_update(no_key=True).filter(pk=game_id)


def _out_of_time(game: Game) -> tuple[Game, int, Stop]:
    if game.clock_state != ClockState.WAITING:
        return game, game.to_move, Resign(timed_out=True)
    if not game.arranged:
        return game, game.to_move, CallOff()
    absent = [seat for seat in game.pair if not seat.came]
    if not absent:  # Both came, but never at the same time.
        here = presence.present_at(game.topic)
        absent = [seat for seat in game.pair if seat.player_id not in here] or list(game.pair)
    return game, absent[0].number, Forfeit(both=len(absent) == 2)


def _advance(game: Game, seat: int, action: Action, now: datetime) -> Move:
    """Apply the rules to `game` and its seats in memory, and give the move to save."""
    words = graph_of(game.edition_id) if isinstance(action, Play) else None
    try:
        turn = take_turn(game.state(), seat, action, words)
    except Illegal as illegal:
        raise refusal_of(illegal, game) from None
    move = Move.of(game, seat, action, turn.score, now)
    if isinstance(action, Stop) and turn.state.outcome:  # which is all that it changes
        game.set_outcome(turn.state.outcome)
    else:
        game.set_state(turn.state)
    game.step, game.moved_at = game.step + 1, now
    game.ended_at = now if turn.state.outcome else None
    # A move made during the countdown does not cut it short for the other player.
    clock.start_clock(game, max(now, game.counted_from) if game.clock.is_live else now)
    return move


def _stale() -> Stale:
    return Stale(_("The game had already moved on. This is how it stands now."))
