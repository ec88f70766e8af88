"""The calendar as CSV, in the form that the import reads."""

import csv
import io
from datetime import date

from players.models import Player
from puzzles.curation.sightings import add_sightings
from puzzles.curation.spreadsheet import COLUMNS
from puzzles.models import Puzzle
from puzzles.rules.languages import Language
from puzzles.services.schedule import calendar_lock


def export_puzzles(language: Language, editor: Player | None, before: date | None = None) -> str:
    """Every dated puzzle that is not withdrawn, by date. `editor` has then seen their answers.

    With no editor, all of them have.
    """
    chosen = Puzzle.objects.of(language).filter(date__lt=before or date.max, withdrawn_at=None)
    with calendar_lock():
        puzzles = list(chosen.order_by("date"))
        add_sightings(editor, puzzles)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows((p.date, _inert(p.answer), _inert(p.grid)) for p in puzzles)
    return text.getvalue()


def _inert(cell: str) -> str:
    """Only letters can be saved through the site, but a spreadsheet must not rely on that."""
    return cell if cell[:1].isalpha() else f"'{cell}"
