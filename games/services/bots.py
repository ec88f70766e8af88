"""The computer opponents: who they are, and how their turns get taken."""

from datetime import timedelta
from random import SystemRandom

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from games.engine.levels import Level
from games.engine.position import Position
from games.models import Game, Move
from games.rules.layouts import STANDARD, random_layout
from games.services.starting import start_game
from games.services.turns import act
from players.models import Player
from players.queueing import enqueue
from players.refusals import Refused
from words.blocklist import blocked_words
from words.editions import graph_of
from words.models import Edition

# The space keeps people from signing up with these names.
NAMES = {
    Level.BEGINNER: "Pip Bot",
    Level.CASUAL: "Mabel Bot",
    Level.STRONG: "Otto Bot",
    Level.EXPERT: "Vera Bot",
}

_LOST_AFTER = timedelta(seconds=30)
_ASK_AGAIN_AFTER = timedelta(minutes=2)


def bot_player(level: Level) -> Player:
    defaults = {"bot_level": level, "password": make_password(None)}
    return Player.objects.get_or_create(username=NAMES[level], defaults=defaults)[0]


@transaction.atomic
def start_bot_game(
    player: Player,
    level: Level,
    edition: Edition,
    *,
    random_board: bool = False,
    check_words: bool = False,
) -> Game:
    """A game in which `player` moves first. A second tap within a minute gives the same one."""
    bot = bot_player(level)
    Player.objects.lock(player.pk)
    recent = timezone.now() - timedelta(minutes=1)
    untouched = Game.objects.played_by(player).filter(step=0, started_at__gt=recent)
    for game in untouched.played_by(bot).filter(edition=edition, check_words=check_words):
        if game.has_random_board == random_board:
            return game
    layout = random_layout(SystemRandom()) if random_board else STANDARD
    return start_game(player, bot, edition, layout=layout, check_words=check_words)


def take_bot_turn(game_id: int) -> None:
    """Move, if a bot is to. It thinks outside any transaction, so it holds nobody up."""
    from games.engine.bots import choose_action  # Loads numba, which only the slow worker needs.

    game = Game.objects.running().filter(pk=game_id).first()
    if not game or not (level := game.pair[game.to_move].player.bot_level):
        return
    action = choose_action(
        Level(level),
        Position.to_move(game.state()),
        graph_of(game.edition_id),
        SystemRandom(),
        avoid=blocked_words(game.language),
        swaps=_swaps_since_last_play(game),
    )
    try:
        act(game.pk, game.pair[game.to_move].player, action, game.step)
    except Refused:
        # The other player may have resigned meanwhile, or another worker may have moved.
        if Game.objects.filter(pk=game.pk, step=game.step).exists():
            raise


def queue_lost_turns() -> None:
    """Ask again for each bot's turn that has waited too long: its task was lost, or failed."""
    now = timezone.now()
    waiting = Game.objects.running().filter(deadline=None, moved_at__lt=now - _LOST_AFTER)
    ids = list(waiting.exclude(sweep_after__gt=now).values_list("pk", flat=True))
    for game_id in ids:
        Game.objects.filter(pk=game_id).update(sweep_after=now + _ASK_AGAIN_AFTER)
        enqueue("games.tasks.move_bot", game_id)


def _swaps_since_last_play(game: Game) -> int:
    own = game.moves.filter(seat=game.to_move)
    last_play = own.filter(kind=Move.Kind.PLAY).aggregate(step=Max("step", default=-1))["step"]
    return own.filter(kind=Move.Kind.SWAP, step__gt=last_play).count()
