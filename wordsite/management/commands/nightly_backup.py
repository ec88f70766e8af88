from argparse import ArgumentParser
from datetime import date, datetime, timedelta
from pathlib import Path
from time import sleep
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone

from wordsite.backups.keeping import last_nightly, save_nightly


class Command(BaseCommand):
    help = "Add a backup to a folder, named by its moment, and remove the folder's oldest."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument(
            "--days", type=int, default=7, help="how many days to keep (default: %(default)s)"
        )
        parser.add_argument(
            "--repeat", action="store_true", help="stay running, and do so at 03:30 UTC each night"
        )

    def handle(self, *, folder: Path, days: int, repeat: bool, **options: Any) -> None:
        if days < 1:
            raise CommandError("--days must be 1 or more.")
        while True:
            last = last_nightly(folder)
            if not (repeat and last and _night_of(last) == _night_of(timezone.now())):
                self.stdout.write(f"Saved {save_nightly(folder, days=days)}")
                self.stdout.flush()
            if not repeat:
                return
            connection.close()
            sleep(60)


def _night_of(moment: datetime) -> date:
    return (moment - timedelta(hours=3, minutes=30)).date()
