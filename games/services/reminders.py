"""Decides who is told what about their games. The words are in games/notices.py."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from core.batches import batches
from games.models import Game, Seat
from games.models.notice_kinds import NoticeKind
from games.queries.deadlines import credit_outages
from games.rules.clocks import LONGEST_WARNING, NO_TIME
from games.rules.turns import Ending
from players.models import Notice
from players.notices.gathering import mark_seen
from players.notices.outbox import notify_all

_BATCH = 200


def notify_of_turns(games: Sequence[Game]) -> None:
    """Tell the player who is now to move, or those who did not see the game end."""
    notify_all(notice for game in games if not game.clock.is_live for notice in _news_of(game))


def notify_of_day_given(game: Game) -> None:
    notify_all([_notice(game.mover, NoticeKind.DAY_GIVEN)])


def note_turn_seen(seat: Seat) -> None:
    """The player is looking at the board as it stands, so this turn needs no mail."""
    game = seat.game
    if seat.is_to_move and not game.clock.is_live and not seat.other.player.is_bot:
        mark_seen(seat.player_id, NoticeKind.TURN, f"{game.pk}:{game.step}:")


def _news_of(game: Game) -> Iterator[Notice]:
    people = [seat for seat in game.pair if not seat.player.is_bot]
    if game.ending in (Ending.TIMED_OUT, Ending.FORFEIT, Ending.CLOSED):
        yield from (_notice(seat, NoticeKind.GAME_END) for seat in people)
    elif len(people) < 2:
        return  # A bot answers while its opponent is still looking at the board.
    elif not game.is_over:
        yield _notice(game.mover, NoticeKind.TURN)
    elif game.ending == Ending.RESIGNED:
        yield from (_notice(s, NoticeKind.GAME_END) for s in people if s.number == game.winner)
    else:
        yield _notice(game.pair[game.step % 2], NoticeKind.GAME_END)


def _notice(seat: Seat, kind: NoticeKind) -> Notice:
    game = seat.game
    # A day given makes a new deadline, which gets a reminder of its own.
    key = f"{game.pk}:{game.step}:{game.gifts}"
    if kind == NoticeKind.DEADLINE and (put_off := game.paused // LONGEST_WARNING):
        key += f":{put_off}"  # So does one that a vacation has moved.
    about = {"game": game.pk, "step": game.step}
    return Notice(player_id=seat.player_id, kind=kind, key=key, about=about)


def remind_of_deadlines() -> None:
    """Warn, once, everyone whose turn has become urgent. Live games have no reminders."""
    now = timezone.now()
    near = Game.objects.running().filter(deadline__gt=now, deadline__lte=now + LONGEST_WARNING)
    near = near.exclude(turn_length=NO_TIME)
    ids = list(near.exclude(reminded_of=F("deadline")).values_list("pk", flat=True))
    for batch in batches(ids, _BATCH):
        _remind(batch, now)


@transaction.atomic
def _remind(ids: Sequence[int], now: datetime) -> None:
    # A locked game is being moved in; if it still needs a reminder, the next sweep finds it.
    unlocked = Game.objects.select_for_update(no_key=True, skip_locked=True)
    games = list(unlocked.filter(pk__in=ids).defer("board", "bag").with_seats())
    credit_outages(games)
    due = [game for game in games if game.deadline and game.deadline <= now + game.warning]
    notify_all(_notice(game.mover, NoticeKind.DEADLINE) for game in due)
    Game.objects.filter(pk__in=[game.pk for game in due]).update(reminded_of=F("deadline"))
