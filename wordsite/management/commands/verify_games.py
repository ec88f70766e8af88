from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from competitions.queries import tables
from games.models import Game
from games.queries.history import damage
from puzzles.models import Attempt
from puzzles.queries.history import differences
from wordsite.database.snapshots import snapshot


class Command(BaseCommand):
    help = "Replay every game, attempt and table, and name each that differs from what is stored."

    def handle(self, **options: Any) -> None:
        with snapshot():
            faults = 0
            for fault in _faults():
                self.stdout.write(fault)
                faults += 1
            checked = f"{Game.objects.count()} games and {Attempt.objects.count()} attempts"
        if faults:
            raise CommandError(f"Checked {checked}: {faults} differ from their replay.")
        self.stdout.write(f"Checked {checked}: all agree with their replay.")


def _faults() -> Iterator[str]:
    for game in Game.objects.with_seats().prefetch_related("moves").iterator(chunk_size=200):
        if found := damage(game):
            yield f"Game {game.pk}: {found}"
    yield from tables.faults()
    attempts = Attempt.objects.select_related("puzzle").prefetch_related("steps")
    for attempt in attempts.iterator(chunk_size=500):
        if columns := differences(attempt):
            yield f"Attempt {attempt.pk}: the replay gives other {', '.join(columns)}"
