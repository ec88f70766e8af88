from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from wordsite.backups.restoring import restore


class Command(BaseCommand):
    help = "Load a backup made by this or an earlier release. A bad file changes no data."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="overwrite a site that already has accounts"
        )

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        restore(file, replace=replace)
        self.stdout.write(f"Restored {file}")
