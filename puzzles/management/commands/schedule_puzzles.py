from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from puzzles.models import Puzzle
from puzzles.publishing import DAYS_SCHEDULED, coming_days, fill_gaps
from words.installation import migrate_if_new

_MOST_DAYS = 3650


class Command(BaseCommand):
    help = "Generates a Wordif puzzle for each of the coming days that has none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--days",
            type=int,
            default=DAYS_SCHEDULED,
            metavar="N",
            help="how many days after today to fill (default: %(default)s)",
        )

    def handle(self, *args: Any, days: int, **options: Any) -> None:
        if not 0 <= days <= _MOST_DAYS:
            raise CommandError(f"--days must be from 0 to {_MOST_DAYS}, not {days}.")
        migrate_if_new()
        wanted = coming_days(days, timezone.now())
        before = Puzzle.objects.filter(date__range=(wanted[0], wanted[-1])).count()
        empty = fill_gaps(wanted)
        self.stdout.write(
            f"From {wanted[0]} to {wanted[-1]}: {len(wanted) - len(empty) - before} generated, "
            f"{before} already there."
        )
        if empty:
            raise CommandError(
                f"Dates left empty: {len(empty)}, the first of them {empty[0]}. "
                "If the answer pool has run out, add words to it in the admin."
            )
