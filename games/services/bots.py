"""The bots: who they are, and how their turns get taken."""

from datetime import timedelta
from itertools import chain, count
from random import SystemRandom

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from core.batches import paced
from core.limits import Limit
from core.queueing import enqueue
from core.refusals import Refused
from games.engine.levels import Level
from games.engine.position import Position
from games.models import ClockState, Game, Move, Pool, Terms
from games.rules.board import Placement
from games.services.starting import start_on
from games.services.turns import act
from players.models import Player
from words.queries.blocklist import blocked_words
from words.queries.editions import graph_of

# The space keeps people from signing up with these names.
NAMES = {
    Level.BEGINNER: "Pip Bot",
    Level.LEARNER: "Finn Bot",
    Level.CASUAL: "Mabel Bot",
    Level.CLUB: "Hazel Bot",
    Level.SEASONED: "Ivo Bot",
    Level.SHARP: "Nora Bot",
    Level.STRONG: "Otto Bot",
    Level.EXPERT: "Vera Bot",
}

_STARTS = Limit("computer-game", count=20, seconds=600)
_LOST_AFTER = timedelta(seconds=30)
_ASK_AGAIN_AFTER = timedelta(minutes=2)


def bot_player(level: Level) -> Player:
    """Its account is made at first need. If an import gave somebody its name, it adds a number."""
    bots = Player.objects.filter(bot_level=level)
    # By name first, because that has an index.
    if bot := bots.filter(username=NAMES[level]).first() or bots.order_by("pk").first():
        return bot
    names = chain([NAMES[level]], (f"{NAMES[level]} {number}" for number in count(2)))
    others = Player.objects.exclude(bot_level=level)
    name = next(it for it in names if not others.filter(username__iexact=it).exists())
    return bots.get_or_create(
        username=name, defaults={"bot_level": level, "password": make_password(None)}
    )[0]


def start_bot_game(player: Player, level: Level, terms: Terms) -> Game:
    """A game in which `player` moves first. A second tap within a minute gives the same one."""
    _STARTS.spend(player.pk)
    with transaction.atomic():
        bot = bot_player(level)
        Player.objects.lock(player.pk)
        recent = timezone.now() - timedelta(minutes=1)
        untouched = Game.objects.played_by(player).filter(step=0, started_at__gt=recent)
        same = (game for game in untouched.played_by(bot) if game.terms == terms)
        return next(same, None) or start_on(terms, player, bot)


def take_bot_turn(game_id: int) -> None:
    """Move, if a bot is to. It thinks outside any transaction, so it holds nobody up."""
    from games.engine.bots import choose_action  # Loads numba, which only the slow worker needs.

    game = Game.objects.filter(pk=game_id, clock_state=ClockState.BOT).first()
    if not game or not (level := game.mover.player.bot_level):
        return
    action = choose_action(
        Level(level),
        Position.to_move(game.state()),
        graph_of(game.edition_id),
        SystemRandom(),
        avoid=blocked_words(game.language),
        swaps=_swaps_since_last_play(game),
        last_play=_last_play(game),
    )
    try:
        act(game.pk, game.mover.player, action, game.step)
    except Refused:
        # The other player may have resigned meanwhile, or another worker may have moved.
        if Game.objects.filter(pk=game.pk, step=game.step).exists():
            raise


def queue_lost_turns() -> None:
    """Ask again for each bot's turn that has waited too long: its task was lost, or failed."""
    now = timezone.now()
    waiting = _waiting().filter(moved_at__lt=now - _LOST_AFTER)
    ids = list(waiting.exclude(sweep_after__gt=now).values_list("pk", flat=True))
    for game_id in paced(ids):
        Game.objects.filter(pk=game_id).update(sweep_after=now + _ASK_AGAIN_AFTER)
        enqueue("games.tasks.move_bot", game_id)


def queue_every_turn() -> None:
    """Ask for each bot's turn that waits, the oldest first. To ask twice does no harm."""
    waiting = _waiting().filter(deadline=None)
    for game_id in waiting.order_by("moved_at").values_list("pk", flat=True):
        enqueue("games.tasks.move_bot", game_id)


def _waiting() -> QuerySet[Game]:
    """Against people. `sparring` sees to the others."""
    return Game.objects.running().filter(clock_state=ClockState.BOT).exclude(pool=Pool.BOTS)


def _last_play(game: Game) -> tuple[Placement, ...]:
    move = game.moves.filter(step=game.step - 1, kind=Move.Kind.PLAY).first()
    return move.placements if move else ()


def _swaps_since_last_play(game: Game) -> int:
    own = game.moves.filter(seat=game.to_move)
    last_play = own.filter(kind=Move.Kind.PLAY).aggregate(step=Max("step", default=-1))["step"]
    return own.filter(kind=Move.Kind.SWAP, step__gt=last_play).count()
