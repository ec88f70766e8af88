"""Takes the words that the generator cannot use out of a language's answers.txt, and counts them.

Usage: .venv/bin/python scripts/sift_answers.py CODE
"""

import os
import sys
import tempfile
from datetime import date
from pathlib import Path
from random import Random

import django
from django.core.management import call_command

from puzzles.rules.fairness import Lexicon, check_answer
from puzzles.rules.generator import generate
from puzzles.rules.languages import LANGUAGES, Language

_DATA = Path(__file__).parents[1] / "puzzles" / "data"


def _shipped_lexicon(language: Language) -> Lexicon:
    """From a scratch site, which no editor has changed."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(WORDSITE_DATA=folder, DJANGO_SETTINGS_MODULE="wordsite.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        from puzzles.queries.lexicons import current_standard

        return current_standard(language).lexicon


def sift(language: Language) -> None:
    lexicon, words = _shipped_lexicon(language), sorted(set(language.answers))
    fit = [word for word in words if all(one.passed for one in check_answer(word, lexicon))]
    fair = [word for word in fit if generate(date.max, [word], lexicon, Random(word))]
    print(f"Common words of up to five letters: {len(lexicon.common.words)}.")
    print(f"Not fit to be an answer: {' '.join(sorted(set(words) - set(fit))) or 'none'}.")
    print(f"{len(fair)} of the other {len(fit)} have a fair grid.")
    path = _DATA / language.code / "answers.txt"
    comments = [line for line in path.read_text("utf-8").splitlines() if line.startswith("#")]
    path.write_text("".join(f"{line}\n" for line in comments + fair), "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in LANGUAGES:
        sys.exit(f"Give one of these codes: {', '.join(LANGUAGES)}.")
    sift(LANGUAGES[sys.argv[1]])
