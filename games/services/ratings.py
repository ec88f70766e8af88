"""Ratings, by openskill's Bradley-Terry model on the scale that chess players know."""

from collections.abc import Sequence
from datetime import datetime

from openskill.models import BradleyTerryFull

from games.models import Game, Rating, RatingChange, Seat
from games.rules.turns import Ending
from players.inserting import insert_all
from players.models import Player

_FIRST_RATING = 1500
# With this beta, 200 points ahead means winning three games in four. Tau keeps a rating moving.
_MODEL = BradleyTerryFull(mu=_FIRST_RATING, sigma=150, beta=124, tau=5)


def is_rated(game: Game) -> bool:
    """Whether a finished game counts: two people played it, and each took a turn."""
    turns = game.step - (game.ending in (Ending.RESIGNED, Ending.TIMED_OUT))
    return game.is_over and turns >= 2 and not any(seat.player.is_bot for seat in game.pair)


def rate(games: Sequence[Game], now: datetime) -> None:
    """Rate those of `games` that have just ended, in order, in four queries however many."""
    if not (rated := [game for game in games if is_rated(game)]):
        return
    ids = {seat.player_id for game in rated for seat in game.pair}
    Player.objects.lock(*ids)
    stored = Rating.objects.filter(player__in=ids, language__in={game.language for game in rated})
    ratings = {(rating.player_id, rating.language): rating for rating in stored}
    touched: dict[tuple[int, str], Rating] = {}
    changes = []
    for game in rated:
        keys = [(seat.player_id, game.language) for seat in game.pair]
        for key in keys:
            touched.setdefault(key, ratings.get(key) or _unrated(*key))
        changes += _apply(game, [touched[key] for key in keys], now)
    insert_all(
        touched.values(),
        unique=["player_id", "language"],
        update=["mu", "sigma", "wins", "losses", "draws"],
    )
    insert_all(changes)


def _unrated(player_id: int, language: str) -> Rating:
    return Rating(player_id=player_id, language=language, mu=_MODEL.mu, sigma=_MODEL.sigma)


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
                before=before,
                after=rating.points,
                at=now,
            )
        )
    return changes
