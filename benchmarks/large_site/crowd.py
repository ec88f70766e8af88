"""Clients that go on playing, whatever happens to the servers."""

import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from threading import Event

from django.utils import timezone

from benchmarks.large_site import originals
from benchmarks.large_site.browser import Browser, Reply
from benchmarks.large_site.ledger import Ledger
from benchmarks.large_site.tables import Person, Request, Script
from games.engine.levels import Level
from games.services.bots import start_bot_game
from tests.processes.site import wait_for
from words.editions import current_edition

_CLIENTS = 6
_TWICE_EVERY = 5


def new_scripts(prefix: str, games: int) -> list[Script]:
    """New games, each between two players of its own, who thus stay far below any rate limit."""
    players, scripts = originals.new_players(prefix, 2 * games), []
    for number, (seed, plays) in enumerate(islice(cycle(originals.transcripts().items()), games)):
        pair = players[2 * number : 2 * number + 2]
        people = originals.signed_in(pair[0]), originals.signed_in(pair[1])
        scripts.append(Script(originals.played_game(pair, seed, 0).pk, people, plays, 0))
    return scripts


def new_bot_games(prefix: str, games: int) -> dict[int, Person]:
    edition = current_edition(originals.DICTIONARY)
    return {
        start_bot_game(player, Level.CASUAL, edition).pk: originals.signed_in(player)
        for player in originals.new_players(prefix, games)
    }


def passing(game_id: int, person: Person, step: int) -> Request:
    return Request("move", person, f"/wordfeud/{game_id}/pass/", {"step": step})


def _is_expected(request: Request, reply: Reply) -> bool:
    """A repeat gets 409, as would the move after a lost one; that of a game's last move, 422."""
    step = (request.form or {}).get("step", -2)
    return reply.status in (200, 409) or reply == (422, int(step) + 1)


class Crowd:
    def __init__(self, port: int, ledger: Ledger, moves: int) -> None:
        self._port, self._ledger = port, ledger
        self._stopping = Event()
        self._clients: list[Future[None]] = []
        self._scripts = new_scripts("player", moves // 18 + 2 * _CLIENTS)
        self._bot_games = new_bot_games("learner", 10)
        today = timezone.now().date()
        self._wordif = {
            s.game_id: originals.wordif_requests(s.people[0], today) for s in self._scripts
        }
        self.allowed = 0  # Clients wait at this many moves, so that the faults fall among them.
        self.sent_twice: list[Request] = []

    @contextmanager
    def playing(self) -> Iterator[None]:
        with ThreadPoolExecutor(_CLIENTS + 1) as pool:
            self._clients = [pool.submit(self._play_people) for _ in range(_CLIENTS)]
            self._clients.append(pool.submit(self._play_bots))
            try:
                yield
            finally:
                self._stopping.set()
        for client in self._clients:
            client.result()

    def wait_until(self, moves: int) -> None:
        def reached() -> bool:
            for client in self._clients:
                if client.done():
                    client.result()
            return self._ledger.moves >= moves

        wait_for(reached, f"move {moves}", 180)

    def _may_go_on(self) -> bool:
        while self._ledger.moves >= self.allowed and not self._stopping.is_set():
            time.sleep(0.01)
        return not self._stopping.is_set()

    def _play_people(self) -> None:
        tabs = [Browser(self._port), Browser(self._port)]
        with ThreadPoolExecutor(len(tabs)) as pool:
            while self._may_go_on():
                for number, request in enumerate(self._requests(self._scripts.pop()), 1):
                    if not self._may_go_on():
                        return
                    used = tabs[:1] if number % _TWICE_EVERY else tabs
                    self.sent_twice += [request] * (len(used) - 1)
                    replies = list(pool.map(self._ledger.deliver, used, [request] * len(used)))
                    if not all(_is_expected(request, reply) for reply in replies):
                        raise RuntimeError(f"{request.path} was refused: {replies}")

    def _requests(self, script: Script) -> Iterator[Request]:
        while not script.is_over:
            yield script.next_move()
        yield from self._wordif[script.game_id]

    def _play_bots(self) -> None:
        """Pass whenever a bot has answered."""
        browser = Browser(self._port)
        for game_id, person in cycle(self._bot_games.items()):
            if self._stopping.wait(0.5):
                return
            look = Request("changes", person, f"/wordfeud/{game_id}/changes/?step=0")
            step = browser.send(look).game_step
            if step is not None and step % 2 == 0:
                self._ledger.deliver(browser, passing(game_id, person, step))
