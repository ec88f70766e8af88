"""A move against the sweep, and one publisher against another."""

import logging
import multiprocessing
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from logging.handlers import BufferingHandler
from multiprocessing.synchronize import Event

from django.db import connection
from django.utils import timezone

from benchmarks.large_site.browser import Browser
from benchmarks.large_site.dealing import new_scripts
from benchmarks.large_site.ledger import Ledger
from games.models import Game, Move
from games.services.sweeping import sweep_stale_turns
from players.services import outages
from puzzles.models import Puzzle
from puzzles.rules.languages import ENGLISH
from puzzles.services import publishing

_FORK = multiprocessing.get_context("fork")


def move_against_sweep(port: int, ledger: Ledger, games: int) -> dict[str, int]:
    """Each turn runs out just as its move arrives, while another process sweeps without pause.

    The time left shrinks when the move wins and grows when it loses, so it stays on the edge.
    """
    scripts, browser, stop = new_scripts("late", games), Browser(port), _FORK.Event()
    connection.close()
    sweeper = _FORK.Process(target=_keep_sweeping, args=[stop], daemon=True)
    sweeper.start()
    left, accepted = timedelta(milliseconds=20), {}
    for script in scripts:
        Game.objects.filter(pk=script.game_id).update(deadline=timezone.now() + left)
        accepted[script.game_id] = won = ledger.deliver(browser, script.next_move()).status == 200
        left *= 0.8 if won else 1.25
    stop.set()
    sweeper.join()
    if sweeper.exitcode:
        raise RuntimeError("The sweep failed.")

    def kinds(game_id: int) -> list[str]:
        return list(Move.objects.filter(game=game_id).values_list("kind", flat=True))

    wanted = {True: [Move.Kind.PLAY], False: [Move.Kind.TIMEOUT]}
    return {
        "races_won_by_move": sum(accepted.values()),
        "races_won_by_clock": games - sum(accepted.values()),
        "races_wrong": sum(kinds(pk) != wanted[won] for pk, won in accepted.items()),
    }


def _keep_sweeping(stop: Event) -> None:
    while not stop.is_set():
        outages.note_site_is_up(timezone.now())
        sweep_stale_turns()
        if connection.vendor == "sqlite":  # which keeps no queue, so a move would never get in
            stop.wait(0.005)


def two_publishers(rounds: int) -> int:
    """How much is wrong after two processes fill an emptied calendar at once, so many times."""
    wrong = 0
    for _ in range(rounds):
        Puzzle.objects.filter(attempts=None).delete()
        connection.close()
        with ProcessPoolExecutor(2, _FORK, _FORK.Barrier(2).wait) as pool:
            runs = [pool.submit(_publish) for _ in range(2)]
        (first, errors), (second, more_errors) = (run.result() for run in runs)
        now = timezone.now()
        days = publishing.coming_days(publishing.DAYS_SCHEDULED, now)
        wrong += errors + more_errors
        wrong += sum(day not in first or first[day] != second.get(day) for day in days)
        wrong += sum(count - 1 for count in Counter(word for word, _ in first.values()).values())
        wrong += (
            not Puzzle.objects.of(ENGLISH)
            .playable()
            .filter(date=now.date() + timedelta(1))
            .exists()
        )
    return wrong


def _publish() -> tuple[dict[date | None, tuple[str, str]], int]:
    """The calendar as this publisher left it, and how many errors it logged."""
    log = BufferingHandler(capacity=1000)
    log.setLevel(logging.ERROR)
    publishing.logger.addHandler(log)
    publishing.keep_up(ENGLISH)
    return {one.date: (one.answer, one.grid) for one in Puzzle.objects.of(ENGLISH)}, len(log.buffer)
