"""Decides who is told what about their games. The words are in games/notices.py."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Game, Seat
from games.rules.turns import Ending
from games.services.clock import credit_outages
from players.models import Notice
from players.notices.outbox import notify_all

REMINDER = timedelta(hours=12)
_BATCH = 500


def notify_of_turns(games: Sequence[Game]) -> None:
    """Tell the player who is now to move, or those who did not see the game end."""
    notify_all(notice for game in games for notice in _news_of(game))


def _news_of(game: Game) -> Iterator[Notice]:
    people = [seat for seat in game.pair if not seat.player.is_bot]
    if game.ending == Ending.TIMED_OUT:
        yield from (_notice(seat, Notice.Kind.GAME_END) for seat in people)
    elif len(people) < 2:
        return  # A bot answers while its opponent is still looking at the board.
    elif not game.is_over:
        yield _notice(game.pair[game.to_move], Notice.Kind.TURN)
    elif game.ending == Ending.RESIGNED:
        yield from (_notice(s, Notice.Kind.GAME_END) for s in people if s.number == game.winner)
    else:
        yield _notice(game.pair[game.step % 2], Notice.Kind.GAME_END)


def _notice(seat: Seat, kind: Notice.Kind) -> Notice:
    game = seat.game
    # A day given makes a new deadline, which gets a reminder of its own.
    key = f"{game.pk}:{game.step}:{game.days_given}"
    about = {"game": game.pk, "step": game.step}
    return Notice(player_id=seat.player_id, kind=kind, key=key, about=about)


def remind_of_deadlines() -> None:
    """Warn, once, everyone whose turn ends within `REMINDER`."""
    now = timezone.now()
    near = Game.objects.running().filter(deadline__gt=now, deadline__lte=now + REMINDER)
    ids = list(near.exclude(reminded_of=F("deadline")).values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        _remind(ids[start : start + _BATCH], now)


@transaction.atomic
def _remind(ids: Sequence[int], now: datetime) -> None:
    # A locked game is being moved in; if it still needs a reminder, the next sweep finds it.
    unlocked = Game.objects.select_for_update(no_key=True, skip_locked=True)
    games = list(unlocked.filter(pk__in=ids).defer("board", "bag").with_seats())
    credit_outages(games)
    due = [game for game in games if game.deadline and game.deadline <= now + REMINDER]
    notify_all(_notice(game.pair[game.to_move], Notice.Kind.DEADLINE) for game in due)
    Game.objects.filter(pk__in=[game.pk for game in due]).update(reminded_of=F("deadline"))
