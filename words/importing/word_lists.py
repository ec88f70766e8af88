"""Reads an operator's word list, by the rule in docs/dictionaries.md."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, islice, pairwise, takewhile
from pathlib import Path
from statistics import median_high
from typing import NamedTuple

from words.importing.headers import find_column, meaning, says_word
from words.importing.old_encodings import refuse_old_encodings
from words.importing.tables import BadFile, Cells, cells_of, decode, tidy
from words.lexicon.alphabets import WORD_LENGTHS, Alphabet

_MOST_MEGABYTES = 64
_MOST_LINES = 3_000_000
_TOP_LINES = 10
_SAMPLE_LINES = 2000
_LINES_THAT_SHOW_AN_ORDER = 6

_ENTRY = re.compile(
    r"""(?:\d[\d.]*+[%)]?[\s:]++)*+                  # a count or a line number
    ["“]?(?P<word>[^\s,;:|="”]*?)[#+*$¹²³]?["”]?     # perhaps with a mark, such as # for "new"
    (?:\ ?\(\d\))?                                   # a homograph's number
    (?:$|\ *[\t,;|=].*|\s*:\s.*|\s+(?:[-–—]\s|[\s:(\[<]).*|[\s:](?P<rest>.*))""",
    re.VERBOSE | re.DOTALL,
)
_LIST_NAME = re.compile(
    r"\b(words|word ?list|dictionary|lexicon|woordenlijst|ordlist[ae]|wortliste|sanalista)\b", re.I
)
_TOTAL = re.compile(r"(Total|Totalt|Totaal|Sum|Summa|Summe|Gesamt|Yhteensä)\b")
# What accented letters turn into when UTF-8, Mac Roman or DOS is read as Windows-1252.
_GARBLED = re.compile(r"[ÂÃÅÌ][\x80-\xbfŒœŠšŸŽžƒˆ˜–-™]|ï»¿|[a-z][ŠŒŽŸ]|\w[‚ƒ„…†‡ˆ‰€¾¿¯”]\w")


class Skip(StrEnum):
    TITLE = "title or comment"
    HEADER = "taken for a header; if it is a word, put the line 'word' above it"
    PHRASE = "more than one word"
    LETTERS = "characters that have no tile"
    LENGTH = f"not {WORD_LENGTHS[0]} to {WORD_LENGTHS[-1]} tiles long"
    CAPITALS = "in capitals, so an abbreviation"
    REPEAT = "repeated"


class Line(NamedTuple):
    number: int
    text: str
    word: str = ""
    rest: str = ""  # after only a space or a bare colon, so perhaps part of the entry


@dataclass
class Reading:
    words: set[str] = field(default_factory=set)  # as spelled: tuples take twice the memory
    skipped: dict[Skip, list[Line]] = field(default_factory=lambda: defaultdict(list))
    respelled: list[Line] = field(default_factory=list)  # taken without their accents
    capitalised: list[Line] = field(default_factory=list)  # taken, though they may be names
    set_apart: list[Line] = field(default_factory=list)  # taken, though it may be a title
    like_a_header: list[Line] = field(default_factory=list)  # taken, though it may be one


def read_list(path: Path, alphabet: Alphabet, encoding: str = "", column: str = "") -> Reading:
    """The file's words, and what was left out. Raises BadFile if it is no list for these tiles."""
    reading = Reading()
    data = _read(path)
    if not encoding:
        refuse_old_encodings(data, alphabet.language)
    rows = _rows(decode(data, encoding), reading)
    del data
    top = list(islice(rows, _SAMPLE_LINES))
    if _has_columns_of_spaces(top, column):
        rows = ((number, " ".join(cells).split()) for number, cells in chain(top, rows))
        top = list(islice(rows, _SAMPLE_LINES))
    _refuse_hunspell(top)
    start, index = _find_header(top, column)
    header = top[start - 1][1] if start and len(top[start - 1][1]) > 1 else None
    sample = [_line(row, index) for row in top]
    start = start or _count_titles(top, sample, alphabet)
    if start and column in ("", "1") and _opens_with_an_entry(top, alphabet):
        start, header = 0, None
        reading.like_a_header.append(sample[0])
    for line in sample[:start]:
        alone = start == 1 and not header and line.text.isalpha()
        reading.skipped[Skip.HEADER if alone else Skip.TITLE].append(line)
    del sample[:start]
    if not (header or column):
        _refuse_unclear_columns(top[start:], sample)
    if not start and sample[2:] and sample[1].number - sample[0].number > 1:
        reading.set_apart += sample[:1] if sample[2].number - sample[1].number == 1 else []

    in_capitals = 2 * sum(line.word.isupper() for line in sample) >= len(sample)
    in_lower_case = 2 * sum(line.word.islower() for line in sample) > len(sample)
    defined = not header and _has_definitions(sample, alphabet)
    for row in chain(top[start:], rows):
        line = _line(row, index)
        if not (encoding or line.text.isascii()) and _GARBLED.search(line.text.split()[0]):
            raise BadFile(
                f"Line {line.number}, {line.text[:40]!r}, is garbled. If the file mixes encodings, "
                "save it in one. Otherwise name its own with --encoding, such as mac-roman."
            )
        word = alphabet.spell(line.word)
        if row[1] == header or ((in_lower_case or in_capitals) and _TOTAL.match(line.word)):
            reading.skipped[Skip.TITLE].append(line)
        elif not defined and _is_phrase(line):
            reading.skipped[Skip.PHRASE].append(line)
        elif not word:
            reading.skipped[Skip.LETTERS].append(line)
        elif len(word) not in WORD_LENGTHS:
            reading.skipped[Skip.LENGTH].append(line)
        elif (spelled := "".join(word)) in reading.words:
            reading.skipped[Skip.REPEAT].append(line)
        elif not in_capitals and line.word.isupper():
            reading.skipped[Skip.CAPITALS].append(line)
        else:
            reading.words.add(spelled)
            if not line.word.isascii() and alphabet.respells(line.word):
                reading.respelled.append(line)
            if _case(line, alphabet) == "mixed":
                reading.capitalised.append(line)
    _refuse_if_mostly_skipped(reading, alphabet)
    return reading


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
    return data


def _rows(text: str, reading: Reading) -> Iterator[Cells]:
    for number, raw in cells_of(text):
        cells = [tidy(cell) for cell in raw]
        # "#" also heads a column of line numbers, and a header may be written as a comment.
        if cells[0].startswith(("#", "//")) and not (cells[1:] and "word" in map(meaning, cells)):
            reading.skipped[Skip.TITLE].append(Line(number, cells[0]))
        elif any(cells):
            yield number, cells


def _line(row: Cells, index: int) -> Line:
    number, cells = row
    cell = cells[index] if index < len(cells) else ""
    if cell.isalpha() or not (entry := _ENTRY.fullmatch(cell)):
        return Line(number, cell, cell)
    return Line(number, cell or " ".join(cells).strip(), entry["word"], entry["rest"] or "")


def _has_columns_of_spaces(top: list[Cells], column: str) -> bool:
    names = [cells[0].split() for _number, cells in top[:_TOP_LINES]]
    named = any(each[1:] and all(map(meaning, each)) for each in names)
    spaced = sum(" " in cells[0] and not cells[1:] for _number, cells in top)
    return bool(column or named) and 2 * spaced > len(top)


def _find_header(top: list[Cells], column: str) -> tuple[int, int]:
    """How many rows a header and its titles take, and the index of the column of words."""
    chosen = find_column(column, [])
    width = median_high([sum(map(bool, cells)) for _number, cells in top] or [0])
    begun = False
    for count, (number, cells) in enumerate(top[:_TOP_LINES], 1):
        if column and chosen is None and (index := find_column(column, cells)) is not None:
            return count, index
        filled = [cell for cell in cells if cell]
        named = [i for i, cell in enumerate(cells) if meaning(cell) == "word"]
        other = "other" in map(meaning, cells) and filled[1:] and " " not in "".join(cells)
        # Below an entry, WORD by itself is a word like any other.
        if (named and other) or ((named or other) and not begun and len(filled) >= min(2, width)):
            if chosen is not None or (len(named) == 1 and not column):
                return count, named[0] if chosen is None else chosen
            if not column:
                raise BadFile(
                    f"The header in line {number} does not name one column of words: "
                    f"{', '.join(filled)[:80]}. Give its name or number with --column."
                )
        begun |= len(filled) >= width and any(c.isalpha() and not c.istitle() for c in cells)
    if column and chosen is None:
        raise BadFile(f"No column is called {column}. Give --column a name or a number from 1.")
    if chosen is not None:
        return 0, chosen
    lettered = Counter(
        i for _n, cells in top for i, cell in enumerate(cells) if re.search(r"[^\W\d]", cell)
    )
    return 0, min((i for i, rows in lettered.items() if 2 * rows >= len(top)), default=0)


def _count_titles(top: list[Cells], sample: list[Line], alphabet: Alphabet) -> int:
    """The lines at the top that name the list, or are not written like the entries below."""
    head = min(_TOP_LINES, len(sample) // 2)
    cases = {_case(line, alphabet) for line in sample[head:]}
    defined = _has_definitions(sample[head:], alphabet)
    unnumbered = {number for number, cells in top if not re.search(r"(^|\t)\d", "\t".join(cells))}
    numbered = unnumbered.isdisjoint(line.number for line in sample[head:])

    def is_title(line: Line) -> bool:
        name = line.word if defined and not line.rest.isupper() else line.text
        return (
            _case(line, alphabet) not in cases
            or (_is_phrase(line) and not defined)
            or (numbered and line.number in unnumbered)
            or bool(meaning(line.text) == "word" or _LIST_NAME.search(name))
        )

    return len(list(takewhile(is_title, sample[:head])))


def _opens_with_an_entry(top: list[Cells], alphabet: Alphabet) -> bool:
    """Whether a first line that could name a column or the list is a word like those below."""
    first, *rest = (_line(row, 0) for row in top)
    name, *others = top[0][1]
    if not (rest and name.isalpha()) or any(map(meaning, others)):
        return False
    if (rest[0].number, len(top[1][1])) != (first.number + 1, len(top[0][1])):
        return False
    if not rest[0].word.isalpha() or _case(first, alphabet) != _case(rest[0], alphabet):
        return False
    if len(rest) >= _LINES_THAT_SHOW_AN_ORDER and _in_order([line.word.upper() for line in rest]):
        return name.upper() < rest[0].word.upper()
    if others:
        return others[0].isdigit()
    return not (says_word(name, alphabet.language) or _LIST_NAME.search(name))


def _in_order(texts: list[str]) -> bool:
    return sum(first <= second for first, second in pairwise(texts)) >= 0.9 * (len(texts) - 1)


def _case(line: Line, alphabet: Alphabet) -> str:
    if line.word.islower() or (alphabet.language == "de" and line.word.istitle()):
        return "lower"
    return "upper" if line.word.isupper() else "mixed"


def _is_phrase(line: Line) -> bool:
    """A homograph's number is no second word, nor is a definition after a word in capitals."""
    if not line.rest or re.match(r"\d\d?\b", line.rest):
        return False
    in_capitals = line.word.isupper() and len(line.word) > 1
    return not (in_capitals and " " in line.text and line.rest != line.rest.upper())


def _has_definitions(sample: list[Line], alphabet: Alphabet) -> bool:
    """Whether a space ends the word on most lines. Prose differs by its mixed case."""
    spaced = [line for line in sample if line.rest]
    cases = Counter(_case(line, alphabet) for line in spaced if not line.rest[0].isdigit())
    return 2 * len(spaced) > len(sample) and max(cases.values(), default=0) >= 0.8 * cases.total()


def _refuse_hunspell(top: list[Cells]) -> None:
    flagged = sum(bool(re.match(r"[^\s/]+/\w", cells[0])) for _number, cells in top)
    if flagged and flagged * (20 if top[0][1][0].isdigit() else 3) > len(top):
        raise BadFile(
            "It is a Hunspell file, whose words need expanding with their endings. "
            "Expand it with its .aff file (unmunch does that), and load the result."
        )


def _refuse_unclear_columns(rows: list[Cells], sample: list[Line]) -> None:
    texts = [
        text for _n, cells in rows for text in re.findall(r"[^\W\d]+", " ".join(cells).upper())
    ]
    if len(texts) < max(4, 2 * len(rows)):
        return
    if _in_order(texts) or (len(rows) == 1 and len(rows[0][1]) > 3):
        raise BadFile(
            f"Line {rows[0][0]} holds several words. Put one on each line, or give --column."
        )
    if 3 * len({line.word for line in sample}) <= len(sample):
        raise BadFile(
            f"Most lines start with a repeat, such as {sample[-1].word!r}. "
            "Give the number of the column of words with --column."
        )


def _refuse_if_mostly_skipped(reading: Reading, alphabet: Alphabet) -> None:
    faults = Counter(
        {why: len(reading.skipped.get(why, ())) for why in (Skip.PHRASE, Skip.LETTERS)}
    )
    if faults.total() > len(reading.words):
        why = faults.most_common(1)[0][0]
        first = reading.skipped[why][0]
        raise BadFile(
            f"Most lines are not words for the tiles of {alphabet.language}. Line {first.number}, "
            f"{first.text[:40]!r}, has {why}. Check --tiles and --encoding, or give the column of "
            "words with --column."
        )
    if not reading.words:
        raise BadFile(
            f"It holds no words of {WORD_LENGTHS[0]} to {WORD_LENGTHS[-1]} tiles. "
            "If they are in a later column, give it with --column."
        )
