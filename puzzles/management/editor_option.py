"""The --editor option, by which a command says who sees the answers that pass through it."""

from argparse import ArgumentParser

from django.core.management import CommandError

from players.models import Player


def add_editor_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--editor", metavar="NAME", help="your account, which is then unranked on these puzzles"
    )


def editor_named(name: str | None) -> Player | None:
    if name is None:
        return None
    if editor := Player.objects.named(name):
        return editor
    raise CommandError(f"Nobody is called {name!r}.")
