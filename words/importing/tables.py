"""Bytes as text, and text as rows of cells, for both importers."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from django.utils.translation import gettext as _

Cells = tuple[int, list[str]]  # its number in the file, and its cells

_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]
_SEPARATORS = "\t;|,"  # A tie goes to the one that is rarest inside a cell.
_SAMPLE_LINES = 200
_LINES_IN_A_CELL = 50


class BadFile(Exception):
    """Its text tells whoever brought the file what is wrong with it."""


def decode(data: bytes, encoding: str = "") -> str:
    from charset_normalizer import from_bytes

    if not encoding:
        # The library scores text as prose, which a list is not: by its scores, accented capitals
        # in UTF-8 can lose to Windows-1252. So no score rules an encoding out, and Unicode wins.
        fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
        encoding = min((fit.encoding for fit in fits), key=_ENCODINGS.index, default="")
    try:
        text = data.decode(encoding) if encoding else None
    except LookupError:
        raise BadFile(f"There is no text encoding called {encoding}.") from None
    except UnicodeError as error:
        raise BadFile(f"It is cut short, damaged or not in {encoding}: {error}.") from None
    if text is None or "\0" in text:
        raise BadFile(
            _(
                "It is not a text file, or is cut short, packed or in a rare encoding. "
                "Save it as text in UTF-8, or name its encoding with --encoding."
            )
        )
    # Files that were joined end to end keep a byte order mark each, and DOS ends one with Ctrl-Z.
    return re.sub("[\ufeff\u200b\xad\x1a]", "", text)


def cells_of(text: str) -> Iterator[Cells]:
    """Every row, numbered by its first line and split at the separator that most lines have."""
    lines = re.split(r"\r\n|[\r\n\u2028]", text)
    sample = [re.sub('"[^"]*"', "", line) for line in lines[:_SAMPLE_LINES] if line[:2] != "# "]
    separator = max(_SEPARATORS, key=lambda each: sum(each in line for line in sample))
    if declared := re.match(r'"?sep=([^"\w])', lines[0], re.IGNORECASE):
        separator, lines[0] = declared[1], ""
    at = 0
    while at < len(lines):
        cells, length = lines[at].split(separator), 1
        if '"' in lines[at]:
            ahead = (line + "\n" for line in lines[at : at + _LINES_IN_A_CELL])
            reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
            # A quote that opens no well-formed cell is only a character, and swallows no lines.
            with suppress(csv.Error):
                cells, length = next(reader), reader.line_num
        yield at + 1, cells
        at += length


def tidy(cell: str) -> str:
    """The cell as a reader sees it, without padding, quotes or invisible characters."""
    if cell.isalpha():
        return cell
    if not cell.isascii():
        cell = "".join(c for c in cell if unicodedata.category(c) != "Cf")
    # ="…" is how a spreadsheet is told to keep text as it is.
    return re.sub(r"""^(?:=?["“](.*)["”]|'(.*)')$""", r"\1\2", cell.strip()).strip()
