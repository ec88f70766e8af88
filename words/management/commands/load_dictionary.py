import io
import re
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from words.importing.tables import BadFile
from words.importing.word_lists import Reading, read_list
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph
from words.models import Dictionary
from words.queries.editions import graph_of
from words.services import history, removals
from words.services.installation import migrate_if_new
from words.services.revising import install_list

_EXAMPLES = 5


class Command(BaseCommand):
    help = (
        "Installs a word list as a new dictionary, or as the next edition of an existing one. "
        "Games and puzzles that have begun keep their words."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("code", metavar="CODE", help="such as fi or enable")
        parser.add_argument("file", metavar="FILE", type=Path, help="one word to a line")
        parser.add_argument(
            "--tiles", required=True, choices=ALPHABETS, help="the language of the tile set"
        )
        parser.add_argument("--name", default="", help="what players see; by default, the code")
        parser.add_argument("--encoding", default="", help="if not UTF-8, UTF-16 or Latin-1")
        parser.add_argument("--column", default="", help="the name or number of the words' column")
        parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        code, name, path = options["code"].lower(), options["name"].strip(), options["file"]
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,19}", code):
            raise CommandError("CODE takes up to 20 letters, digits and hyphens, such as en-club.")
        if len(name) > 60 or not name.isprintable():
            raise CommandError("--name takes up to 60 printable characters.")
        alphabet = ALPHABETS[options["tiles"]]
        try:
            reading = read_list(path, alphabet, options["encoding"], options["column"])
        except BadFile as error:
            raise CommandError(f"{path}: {error} Nothing was changed.") from None
        self._report(reading, None if options["verbosity"] > 1 else _EXAMPLES)
        count = len(reading.words)
        if options["dry_run"]:
            self.stdout.write(f"Read {count:,} words. Nothing was changed.")
            return
        migrate_if_new()
        before = Dictionary.objects.filter(code=code).values_list("current", flat=True).first()
        # Each word's memory is given back as the graph takes it.
        words = (reading.words.pop() for _ in range(count))
        try:
            edition = install_list(code, WordGraph.build(alphabet, words), name)
        except ValueError as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        history.log(None, [edition.dictionary], f"Loaded {count:,} words from {path.name!r}.")
        self.stdout.write(f"Loaded {count:,} words as {code}.")
        if edition.size != count:
            self.stdout.write(f"With the editors' earlier changes, it has {edition.size:,}.")
        if before:
            kept = graph_of(edition.pk)
            gone = ("".join(word) for word in graph_of(before) if word not in kept)
            for note in removals.announce(None, gone, alphabet.language, code):
                self.stderr.write(note, self.style.WARNING)

    def _report(self, reading: Reading, examples: int | None) -> None:
        groups = [("Skipped", str(why), lines) for why, lines in reading.skipped.items()]
        groups += [
            ("Respelled", "accented letters that have no tile", reading.respelled),
            ("Kept", "capitalised, so perhaps names", reading.capitalised),
            ("Kept", "above a blank line, so perhaps a title", reading.set_apart),
            ("Kept", "written like the words below, but perhaps a header", reading.like_a_header),
        ]
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        for what, why, lines in (group for group in groups if group[2]):
            self.stdout.write(f"{what} {len(lines):,} ({why}):")
            for line in lines[:examples]:
                self.stdout.write(f"  line {line.number}: {line.text[:60]!r}")
            if examples and len(lines) > examples:
                self.stdout.write("  ... (--verbosity 2 lists them all)")
