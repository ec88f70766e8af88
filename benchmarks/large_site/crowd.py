"""Clients that go on playing, whatever happens to the servers."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random
from threading import Event

from django.utils import timezone

from benchmarks.large_site import originals
from benchmarks.large_site.browser import Browser
from benchmarks.large_site.dealing import new_bot_games, new_scripts, passing
from benchmarks.large_site.followers import Followers
from benchmarks.large_site.ledger import PATIENCE_SECONDS, Ledger
from benchmarks.large_site.tables import Request, Script

_CLIENTS = 6
_TWICE_EVERY = 5
_GAMES_A_PAIR = 4  # of programs, which keeps each below its 120 moves a minute
_BOT_GAMES_AT_ONCE = 10


class Crowd:
    def __init__(self, port: int, ledger: Ledger, moves: int) -> None:
        self._port, self._ledger, self._moves = port, ledger, moves
        self._stopping = Event()
        self._clients: list[Future[None]] = []
        self._sittings = _sittings(moves)
        self._bot_games = new_bot_games("learner", max(_BOT_GAMES_AT_ONCE, moves // 500))
        self.followers = Followers(port, ledger, games=min(2 + moves // 1000, 25))
        self.allowed = 0  # Clients wait at this many moves, so that the faults fall among them.
        self.sent_twice: list[Request] = []

    @contextmanager
    def playing(self) -> Iterator[None]:
        clients: list[Callable[[], None]] = [*[self._play_people] * _CLIENTS, self._play_bots]
        clients += (partial(self.followers.follow, seat, self._share_done) for seat in (0, 1))
        with ThreadPoolExecutor(len(clients)) as pool:
            self._clients = list(map(pool.submit, clients))
            try:
                yield
                self._stopping.set()
                self.followers.wait_for_the_end()
            finally:
                self._stopping.set()
                self.followers.stop()
        for client in self._clients:
            client.result()

    def wait_until(self, moves: int) -> None:
        """However slowly they come, as long as moves do come."""
        seen, seen_at = self._ledger.moves, time.monotonic()
        while self._ledger.moves < moves:
            for client in self._clients:
                if client.done():
                    client.result()
            if self._ledger.moves > seen:
                seen, seen_at = self._ledger.moves, time.monotonic()
            if time.monotonic() > seen_at + PATIENCE_SECONDS:
                raise TimeoutError(f"No move was accepted for {PATIENCE_SECONDS} seconds.")
            time.sleep(0.05)

    def _share_done(self) -> float:
        return self._ledger.moves / self._moves

    def _may_go_on(self) -> bool:
        while self._ledger.moves >= self.allowed and not self._stopping.wait(0.05):
            pass
        return not self._stopping.is_set()

    def _play_people(self) -> None:
        tab, other_tab = Browser(self._port), Browser(self._port)
        with ThreadPoolExecutor(1) as pool:
            while self._may_go_on():
                for number, request in enumerate(self._sittings.pop(), 1):
                    if not self._may_go_on():
                        return
                    twin = None
                    if number % _TWICE_EVERY == 0:
                        self.sent_twice.append(request)
                        twin = pool.submit(self._ledger.make, other_tab, request)
                    made = self._ledger.make(tab, request)
                    if (twin and not twin.result()) or not made:
                        break

    def _play_bots(self) -> None:
        """Pass whenever a bot has answered."""
        browser, later = Browser(self._port), list(self._bot_games.items())
        games = deque(later.pop() for _ in range(_BOT_GAMES_AT_ONCE))
        while games and not self._stopping.wait(0.5):
            games.rotate()
            game_id, person = games[-1]
            look = Request("changes", person, f"/wordfeud/{game_id}/changes/?step=0")
            step = browser.send(look).game_step
            if step is None or step % 2:
                continue
            if self._ledger.deliver(browser, passing(game_id, person, step)).status == 422:
                games.pop()  # The bot has gone out.
                games += [later.pop()] if later else []


def _sittings(moves: int) -> list[Iterator[Request]]:
    """What one client sends in a row. Four moves in five go by the API, and one in five is live."""
    lengths = list(map(len, originals.transcripts().values()))
    games = moves * len(lengths) // sum(lengths) + 2 * _CLIENTS * _GAMES_A_PAIR
    today, sittings = timezone.now().date(), []
    for live, share in ((False, 0.8), (True, 0.2)):
        name = "live-" * live
        for script in new_scripts(f"{name}player", 1 + int(games * share * 0.2), live=live):
            sittings.append(_requests([script], originals.wordif_requests(script.people[0], today)))
        pairs = 1 + int(games * share * 0.8 / _GAMES_A_PAIR)
        scripts = new_scripts(
            f"{name}program", pairs, games_each=_GAMES_A_PAIR, api=True, live=live
        )
        sittings += (
            _requests(scripts[start : start + _GAMES_A_PAIR], [])
            for start in range(0, len(scripts), _GAMES_A_PAIR)
        )
    Random(1).shuffle(sittings)
    return sittings


def _requests(scripts: list[Script], afterwards: list[Request]) -> Iterator[Request]:
    for script in scripts:
        while not script.is_over:
            yield script.next_move()
    yield from afterwards
