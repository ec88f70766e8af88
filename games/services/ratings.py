"""Ratings, by openskill's Bradley-Terry model on the scale that chess players know.

The computer's levels keep their measured ratings, which anchor the bots' pool.
"""

from collections.abc import Sequence
from datetime import datetime

from openskill.models import BradleyTerryFull

from core.ids import listed
from games.engine import ladder
from games.engine.levels import Level
from games.models import Game, Pool, Rating, RatingChange, Seat
from games.rules.turns import Ending
from players.models import Player
from players.services.changes import announce
from players.writing import insert_all

RATINGS_TOPIC = "ratings"  # which every Wordfeud leaderboard follows
LADDER_TOPIC = "ladder"  # and which the bots' follows
_FIRST_RATING = 1500
# With this beta, 200 points ahead means winning three games in four. Tau keeps a rating moving.
_MODEL = BradleyTerryFull(mu=_FIRST_RATING, sigma=150, beta=124, tau=5)


def is_rated(game: Game) -> bool:
    """Whether a game has ended and counts: it has a pool, and each player took a turn."""
    if not (game.is_over and game.pool) or (game.ending, game.winner) == (Ending.FORFEIT, None):
        return False
    return game.step - (not Ending(game.ending).on_the_board) >= 2


def rate(games: Sequence[Game], now: datetime) -> None:
    """Rate those of `games` that have just ended, in order, in five queries however many."""
    if not (rated := [game for game in games if is_rated(game)]):
        return
    ids = {seat.player_id for game in rated for seat in game.pair if not seat.player.is_bot}
    Player.objects.lock(*ids)
    languages = {game.language for game in rated}
    stored = Rating.objects.filter(player__in=listed(ids), language__in=languages)
    ratings = {(one.player_id, one.language, one.pool): one for one in stored}
    touched: dict[tuple[int, str, str], Rating] = {}
    changes: list[RatingChange] = []
    for game in rated:
        sides = []
        for seat in game.pair:
            key = (seat.player_id, game.language, game.pool)
            if level := seat.player.bot_level:
                sides.append(Rating(mu=ladder.ratings()[Level(level)], sigma=0))
            else:
                sides.append(touched.setdefault(key, ratings.get(key) or _unrated(*key)))
        changes += (one for one in _apply(game, sides, now) if one.player_id in ids)
    insert_all(
        touched.values(),
        unique=["player_id", "language", "pool"],
        update=["mu", "sigma", "wins", "losses", "draws"],
    )
    insert_all(changes)
    announce(*{LADDER_TOPIC if game.pool == Pool.BOTS else RATINGS_TOPIC for game in rated})


def _unrated(player_id: int, language: str, pool: str) -> Rating:
    return Rating(
        player_id=player_id, language=language, pool=pool, mu=_MODEL.mu, sigma=_MODEL.sigma
    )


def _apply(game: Game, ratings: Sequence[Rating], now: datetime) -> list[RatingChange]:
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    ranks = [float(seat.result == Seat.Result.LOST) for seat in game.pair]
    changes = []
    for seat, rating, [new] in zip(game.pair, ratings, _MODEL.rate(teams, ranks), strict=True):
        before = rating.points
        rating.mu, rating.sigma = new.mu, new.sigma
        rating.wins += seat.result == Seat.Result.WON
        rating.losses += seat.result == Seat.Result.LOST
        rating.draws += seat.result == Seat.Result.DRAWN
        changes.append(
            RatingChange(
                game_id=game.pk,
                player_id=seat.player_id,
                language=game.language,
                pool=game.pool,
                before=before,
                after=rating.points,
                at=now,
            )
        )
    return changes
