"""Colours are written in tokens.css alone."""

import re
from pathlib import Path

SHEETS = {
    path: path.read_text("utf-8") for path in (Path(__file__).parents[2] / "static").rglob("*.css")
}
COLOUR = re.compile(r"#[0-9a-f]{3,8}\b(?![^;}]*\{)|\b(?:rgb|hsl)a?\(|[ (](?:white|black|gray)[;,)]")


def test_no_other_sheet_spells_out_a_colour():
    assert [path.name for path, text in SHEETS.items() if COLOUR.search(text)] == ["tokens.css"]
