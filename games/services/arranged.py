"""Starts and ends many arranged games at once, in the caller's transaction."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from django.utils import timezone

from games.models import ClockState, Game, Seat, Terms
from games.rules.turns import Close, Forfeit, Stop
from games.services.aftermath import after_turns
from games.services.starting import Arrangement, deal_game
from games.services.turns import end_games, resign_overdue
from players.models import Player
from players.services import outages
from words.models import Edition


def start_all(
    pairs: Iterable[tuple[Player, Player]], edition: Edition, terms: Terms, arrangement: Arrangement
) -> list[Game]:
    """A game for each pair, in order. The caller has checked the players, and tells them."""
    now = timezone.now()
    games = [deal_game(*pair, edition, terms, now, arrangement=arrangement) for pair in pairs]
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create(seat for game in games for seat in game.pair)
    after_turns(games, now, quiet=True)
    return games


def close_all(game_ids: Sequence[int], at: datetime) -> None:
    """End those games as they stand, but for any that had run out of time by `at`."""
    end_games(list(map(_closing, _still_running(game_ids, at))), timezone.now(), quiet=True)


def _closing(game: Game) -> tuple[Game, int, Stop]:
    absent = [seat.number for seat in game.pair if not seat.came]
    if game.clock_state == ClockState.WAITING and absent:
        return game, absent[0], Forfeit(both=len(absent) == 2)
    return game, game.to_move, Close()


def forfeit_all(game_ids: Sequence[int], player_ids: Collection[int]) -> None:
    """Those players forfeit those games, each of which has one or two of them in it."""
    now, endings = timezone.now(), []
    for game in _still_running(game_ids, now):
        gone = [seat.number for seat in game.pair if seat.player_id in player_ids]
        endings.append((game, gone[0], Forfeit(both=len(gone) == 2)))
    end_games(endings, now)


def _still_running(game_ids: Sequence[int], at: datetime) -> list[Game]:
    """Those games, locked, less any that has ended or has just been lost on time."""
    locked = Game.objects.running().filter(pk__in=game_ids).select_for_update(no_key=True)
    games = list(locked.order_by("pk").with_seats())
    # All at once, for ratings, as two rounds of locking would not be in id order.
    Player.objects.lock(*{seat.player_id for game in games for seat in game.pair})
    at = outages.known_until(at)
    late = [game.pk for game in games if game.deadline and game.deadline < at]
    lost = {game.pk for game in resign_overdue(late, at) if game.is_over} if late else set()
    return [game for game in games if game.pk not in lost]
