"""What the clients sent and were told, to hold against the database afterwards."""

import time
from collections import Counter
from dataclasses import dataclass, field
from threading import Lock

from benchmarks.large_site.browser import Browser, Reply
from benchmarks.large_site.originals import notation
from benchmarks.large_site.tables import Request
from games.models import Move, Seat
from puzzles.models import AttemptStep

PATIENCE_SECONDS = 300  # Ample even on a busy machine: only a site that stays down spends it.

# Who moved, where, against which step, and with what.
Entry = tuple[str, str, int, str]


@dataclass
class Ledger:
    sent: set[Entry] = field(default_factory=set)
    acknowledged: Counter[Entry] = field(default_factory=Counter)
    overtaken: set[Entry] = field(default_factory=set)  # The site said that it had them already.
    # Acknowledged Wordfeud moves, and requests that had to be sent again.
    moves: int = 0
    api_moves: int = 0
    failures: int = 0
    replies_wrong: int = 0
    _lock: Lock = field(default_factory=Lock)

    def make(self, browser: Browser, request: Request) -> bool:
        """Deliver a move that only a repeat of itself can have overtaken. False if it is refused.

        A repeat gets 409, but on a page that of a game's last move gets 422.
        """
        reply, entry = self.deliver(browser, request), _entry_of(request)
        if reply.status == 409 or reply == (422, entry[2] + 1):
            self.overtaken.add(entry)
        elif reply.status != 200:
            self._note_wrong(request, reply)
            return False
        return True

    def deliver(self, browser: Browser, request: Request) -> Reply:
        """Send a move until the site accepts or refuses it, as a stubborn player would."""
        entry, deadline = _entry_of(request), time.monotonic() + PATIENCE_SECONDS
        self.sent.add(entry)
        while (reply := browser.send(request)).status in (0, 429, 500, 503):
            with self._lock:
                self.failures += 1
            if reply.status == 500:  # Trouble with the database is to be told as 503.
                self._note_wrong(request, reply)
            if time.monotonic() > deadline:
                raise TimeoutError(f"{request.path} got only {reply} for {PATIENCE_SECONDS} s.")
            time.sleep(2 if reply.status == 429 else 0.2)
        if reply.status == 200:
            with self._lock:
                self.acknowledged[entry] += 1
                self.moves += request.is_move
                self.api_moves += request.is_api
        return reply

    def audit(self) -> dict[str, int]:
        """A move is doubled if it was accepted twice, stored twice, or stored at another step."""
        stored = _stored_entries()
        counts = self.acknowledged | stored
        return {
            "moves_saved_unacknowledged": len(stored.keys() - self.acknowledged.keys()),
            "replies_wrong": self.replies_wrong,
            "moves_lost": len((self.acknowledged.keys() | self.overtaken) - stored.keys()),
            "moves_doubled": sum(count - (entry in self.sent) for entry, count in counts.items()),
        }

    def _note_wrong(self, request: Request, reply: Reply) -> None:
        with self._lock:
            self.replies_wrong += 1
        print(f"A wrong reply to {request.path} {request.form}: {reply}", flush=True)


def _entry_of(request: Request) -> Entry:
    form, name = request.form or {}, request.person.name
    if request.is_move:
        game = request.path.rstrip("/").split("/")[-2]
        return name, game, int(form["step"]), str(form.get("tiles", ""))
    return name, request.path.split("/")[2], int(form["number"]), str(form["text"])


def _stored_entries() -> Counter[Entry]:
    people = Seat.objects.filter(player__bot_level=None)
    names = {
        (game, number): name
        for game, number, name in people.values_list("game", "number", "player__username")
    }
    # Clocks and seasons make the other two.
    moves = Move.objects.exclude(kind__in=[Move.Kind.TIMEOUT, Move.Kind.CLOSE]).order_by()
    entries = Counter(
        (name, str(move.game_id), move.step, notation(move.placements))
        for move in moves.only("game", "seat", "step", "kind", "tiles").iterator()
        if (name := names.get((move.game_id, move.seat)))
    )
    steps = AttemptStep.objects.values_list(
        "attempt__player__username", "attempt__date", "number", "text"
    )
    entries.update((name, str(day), number, text) for name, day, number, text in steps)
    return entries
