"""What the commands share: --language, and --editor, which says who sees the answers."""

from argparse import ArgumentParser

from django.core.management import BaseCommand, CommandError

from players.models import Player
from puzzles.curation.sightings import all_editors
from puzzles.rules.languages import ENGLISH, LANGUAGES


def add_language_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        type=str.lower,
        choices=list(LANGUAGES),
        default=ENGLISH.code,
        help="whose calendar (default: %(default)s)",
    )


def add_editor_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--editor",
        metavar="NAME",
        help="your account, which is then unranked on these puzzles (default: all editors)",
    )


def editor_named(name: str | None) -> Player | None:
    if name is None:
        return None
    if editor := Player.objects.named(name):
        return editor
    raise CommandError(f"Nobody is called {name!r}.")


def warn_if_unnamed(command: BaseCommand, editor: Player | None) -> None:
    if not editor and all_editors().exists():
        command.stderr.write(
            "Without --editor NAME, this counts as every editor seeing the answers, so they are "
            "all unranked on those puzzles.",
            command.style.WARNING,
        )
