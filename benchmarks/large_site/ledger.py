"""What the clients sent and were told, to hold against the database afterwards."""

import time
from collections import Counter
from dataclasses import dataclass, field
from threading import Lock

from benchmarks.large_site.browser import Browser, Reply
from benchmarks.large_site.originals import notation
from benchmarks.large_site.tables import Request
from games.models import Move
from puzzles.models import AttemptStep

_PATIENCE_SECONDS = 90

# Who moved, where, against which step, and with what.
Entry = tuple[str, str, int, str]


@dataclass
class Ledger:
    sent: set[Entry] = field(default_factory=set)
    acknowledged: Counter[Entry] = field(default_factory=Counter)
    # Acknowledged Wordfeud moves, and requests that got a server's error or no reply.
    moves: int = 0
    failures: int = 0
    _lock: Lock = field(default_factory=Lock)

    def deliver(self, browser: Browser, request: Request) -> Reply:
        """Send a move until the site accepts or refuses it, as a stubborn player would."""
        entry, deadline = _entry_of(request), time.monotonic() + _PATIENCE_SECONDS
        self.sent.add(entry)
        while not 200 <= (reply := browser.send(request)).status < 500:
            with self._lock:
                self.failures += 1
            if time.monotonic() > deadline:
                raise TimeoutError(f"The site gave no answer for {_PATIENCE_SECONDS} seconds.")
            time.sleep(0.2)
        if reply.status == 200:
            with self._lock:
                self.acknowledged[entry] += 1
                self.moves += request.kind == "move"
        return reply

    def audit(self) -> dict[str, int]:
        """A move is doubled if it was accepted twice, stored twice, or stored at another step."""
        stored = _stored_entries()
        counts = self.acknowledged | stored
        return {
            "moves_saved_unacknowledged": len(stored.keys() - self.acknowledged.keys()),
            "moves_lost": len(self.acknowledged.keys() - stored.keys()),
            "moves_doubled": sum(count - (entry in self.sent) for entry, count in counts.items()),
        }


def _entry_of(request: Request) -> Entry:
    form, name, place = request.form or {}, request.person.name, request.path.split("/")[2]
    if request.kind == "move":
        return name, place, int(form["step"]), str(form.get("tiles", ""))
    return name, place, int(form["number"]), str(form["text"])


def _stored_entries() -> Counter[Entry]:
    entries: Counter[Entry] = Counter()
    moves = Move.objects.exclude(kind=Move.Kind.TIMEOUT).prefetch_related("game__seats__player")
    for move in moves:
        [player] = (seat.player for seat in move.game.seats.all() if seat.number == move.seat)
        if not player.is_bot:
            entries[player.username, str(move.game_id), move.step, notation(move.placements)] += 1
    steps = AttemptStep.objects.values_list(
        "attempt__player__username", "attempt__date", "number", "text"
    )
    entries.update((name, str(day), number, text) for name, day, number, text in steps)
    return entries
