"""Another try at a position of a finished game.

The slow worker weighs it, so that a web process never loads numba for this. Its answer lies in the
cache for a while, and nothing else is stored.
"""

from django.core.cache import cache

from core.limits import Limit
from core.queueing import enqueue
from core.refusals import Illegal
from games.engine.choices import Analysis, Choice
from games.engine.position import Position
from games.models import Review, Seat
from games.notation import read_placements
from games.queries.history import replay
from games.refusals import refusal_of
from games.rules.turns import Play, State, take_turn
from words.queries.editions import graph_of

_TRIES = Limit("review-try", count=60, seconds=60)
_KEPT_SECONDS = 600
_LOST_AFTER_SECONDS = 15


def weigh_try(
    seat: Seat, turn: int, earlier: State, analysis: Analysis, play: Play
) -> Choice | None:
    """`play` with what it costs against the best, or None until that is known: ask again."""
    if known := analysis.known(play):
        return known
    try:
        take_turn(earlier, earlier.to_move, play, graph_of(seat.game.edition_id))
    except Illegal as illegal:
        _TRIES.spend(seat.player_id)
        raise refusal_of(illegal, seat.game) from None
    tiles = " ".join(f"{square.name}={tile}" for square, tile in sorted(play.placements))
    key = _key(seat.game_id, turn, tiles)
    if isinstance(answer := cache.get(key), Choice):
        return answer
    # One try of each player is in the queue at a time, so that bots wait for no more.
    if not cache.get(asked := _asked_key(seat.player_id)):
        _TRIES.spend(seat.player_id)
        if cache.add(asked, True, _LOST_AFTER_SECONDS):
            enqueue("games.tasks.weigh_try", seat.game_id, turn, tiles, seat.player_id)
    return None


def answer_try(game_id: int, turn: int, tiles: str, player_id: int) -> None:
    from games.engine.analysis import weigh_against  # Loads numba.

    if review := Review.objects.filter(game=game_id, done__gt=turn).select_related("game").first():
        game, play = review.game, Play(read_placements(tiles))
        position = Position.to_move(replay(game, game.moves.all()[: turn + 1])[-1].before)
        best = review.analyses[turn].best[0].action
        answer = weigh_against(position, play, best, graph_of(game.edition_id))
        cache.set(_key(game_id, turn, tiles), answer, _KEPT_SECONDS)
    cache.delete(_asked_key(player_id))


def _key(game_id: int, turn: int, tiles: str) -> str:
    return f"try:{game_id}:{turn}:{tiles.replace(' ', ',')}"


def _asked_key(player_id: int) -> str:
    return f"try-queued:{player_id}"
