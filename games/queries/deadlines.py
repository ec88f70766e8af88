"""Works out games' deadlines in memory, from the outages and vacations on record."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from games.models import Game
from games.rules.clocks import Pause, runs_out, time_run
from players.models import Outage
from players.queries import vacations


def time_to_spare(game: Game, now: datetime) -> timedelta:
    """What is on the mover's clock: the time to the deadline, less any pause that is ahead."""
    assert game.deadline
    return time_run(now, game.deadline, pauses_in(game) if game.paused else [])


def credit_outages(games: Sequence[Game]) -> None:
    """Put off each deadline by the down time that it does not yet include."""
    timed = [game for game in games if game.deadline]
    if down := _outages(timed):
        put_off(timed, down)


def recount(games: Sequence[Game]) -> None:
    """Work out each deadline anew, from the outages and vacations as they now stand."""
    timed = [game for game in games if game.deadline]
    put_off(timed, _outages(timed))


def pauses_in(game: Game) -> list[Pause]:
    """When the mover's clock stands still."""
    [pauses] = _pauses([game], _outages([game]))
    return pauses


def time_given(game: Game) -> timedelta:
    assert game.deadline
    paused: timedelta = game.paused
    return game.deadline - game.counted_from - paused


def put_off(games: Sequence[Game], down: Sequence[Outage]) -> None:
    """Saved or not, a pause counts once: `paused` moves with the deadline."""
    for game, pauses in zip(games, _pauses(games, down), strict=True):
        time = time_given(game)
        game.deadline = runs_out(game.counted_from, time, pauses)
        game.paused = game.deadline - game.counted_from - time


def _outages(games: Sequence[Game]) -> list[Outage]:
    if not games:
        return []
    live = any(game.clock.is_live for game in games)
    return (Outage.every if live else Outage.objects).since(
        min(game.counted_from for game in games)
    )


def _pauses(games: Sequence[Game], down: Sequence[Outage]) -> list[list[Pause]]:
    """For each game, when the clock of its player to move stands still."""
    away = {}
    if pausing := [game for game in games if game.allows_vacation]:
        since = min(game.counted_from for game in pausing)
        away = vacations.spans({game.mover.player_id for game in pausing}, since)
    every = [(outage.began, outage.ended) for outage in down]
    long = [(began, ended) for began, ended in every if ended - began >= Outage.LONG]

    def pauses_of(game: Game) -> list[Pause]:
        spans = away.get(game.mover.player_id, []) if game.allows_vacation else []
        return (every if game.clock.is_live else long) + [(one.began, one.ended) for one in spans]

    return [pauses_of(game) for game in games]
