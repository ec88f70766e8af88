from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from wordsite.backups.saving import save


class Command(BaseCommand):
    help = "Write all of the site's data to one file. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if _is_the_database(file):
            raise CommandError(f"{file} is the site's own database. Give another name.")
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not a plain file. Give a file's name.")
        self.stdout.write(f"Saved {save(file)} rows to {file}")


def _is_the_database(file: Path) -> bool:
    own = (Path(f"{connection.settings_dict['NAME']}{end}") for end in ("", "-wal", "-shm"))
    return connection.vendor == "sqlite" and file.resolve() in map(Path.resolve, own)
