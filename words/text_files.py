"""The lines of a word list, whatever its encoding."""

import codecs
import re
from pathlib import Path

from words.alphabets import Alphabet

_MOST_MEGABYTES = 64
_MOST_LINES = 3_000_000

# UTF-32's mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\x1f\x8b": "compressed with gzip",
    b"\xfd7zXZ": "compressed with xz",
    b"%PDF": "a PDF document",
    b"{\\rtf": "a rich text document",
}
# Windows-1252's Š, Œ, Ž, š, œ, ž and Ÿ are everyday accented letters in Mac Roman and DOS.
_AMBIGUOUS = re.compile(rb"^\S*?[\x80-\x90\x98-\x9f]")


class BadFile(Exception):
    """Its text tells the operator what is wrong with the file."""


def read_lines(path: Path, alphabet: Alphabet, encoding: str = "") -> list[str]:
    data = _read(path)
    encoding = encoding or _evident_encoding(data)
    try:
        text = data.decode(encoding) if encoding else _decode_each_line(data, alphabet)
    except LookupError:
        raise BadFile(f"There is no text encoding called {encoding}.") from None
    except UnicodeError as error:
        raise BadFile(f"It is cut short, damaged or not in {encoding}: {error}.") from None
    if "\0" in text:
        raise BadFile("It is not a text file.")
    # Files that were joined end to end keep a byte order mark each, and DOS ends one with Ctrl-Z.
    return re.split(r"\r\n|[\r\n\u2028]", re.sub("[\ufeff\u200b\xad\x1a]", "", text))


def _read(path: Path) -> bytes:
    most = _MOST_MEGABYTES * 1_000_000
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadFile(f"{error.strerror}.") from None
    if len(data) > most:
        raise BadFile(f"It is larger than the limit of {_MOST_MEGABYTES} MB.")
    if max(data.count(b"\n"), data.count(b"\r")) > _MOST_LINES:
        raise BadFile(f"It has more lines than the limit of {_MOST_LINES:,}.")
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise BadFile(f"It is {kind}. Unpack it, or save it as plain text.")
    return data


def _evident_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Latin letters in UTF-16 have a zero for every other byte.
    sample = data[:1000]
    for offset, encoding in enumerate(["utf-16-be", "utf-16-le"]):
        if sample[offset::2].count(0) > len(sample) / 3:
            return encoding
    return ""


def _decode_each_line(data: bytes, alphabet: Alphabet) -> str:
    """Lists get joined and added to, so one file can hold both UTF-8 and Latin-1."""
    if b"\0" in data:
        raise BadFile("It is not a text file.")
    lines = []
    for number, line in enumerate(data.splitlines(), 1):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            plain = line.translate(
                None, "Œœ".encode("cp1252") if alphabet.language == "fr" else b""
            )
            if _AMBIGUOUS.match(plain):
                raise BadFile(
                    f"Line {number}, {line[:40]!r}, is neither UTF-8 nor Latin-1. Name its "
                    "encoding with --encoding, such as cp1252, mac-roman or cp850."
                ) from None
            lines.append(line.decode("cp1252", errors="replace"))
    return "\n".join(lines)
