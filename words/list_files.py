"""Reading an operator's word list, in the shapes in which such files really come."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from words.alphabets import WORD_LENGTHS, Alphabet, Word
from words.text_files import BadFile, read_lines

# A word, perhaps in quotes or with a mark such as # for "new", then whatever sets off the rest.
_LINE = re.compile(
    r"""["“]?(?P<word>[^\s,;:|=("”]*?)[#+*$]?["”]?"""
    r"""(?P<gap>$|\ *[\t,;:|=(\[<]|\s+[-–—]\s|\s\s|\s)[\s,;]*(?P<rest>.*)"""
)
_COLUMN_NAMES = {"WORD", "WORDS", "WOORD", "ORD", "WORT", "MOT", "PALABRA", "PALAVRA", "SANA"}
_TITLE_WORDS = re.compile(r"\b(words|(word)?list|dictionary|lexicon|edition)\b", re.IGNORECASE)
# A spreadsheet quotes a definition that holds a line break.
_OPEN_CELL = re.compile(r'[,;\t]"[^"]*$')
_TITLE_LINES = 10
_SAMPLE_LINES = 2000


class Skip(StrEnum):
    TITLE = "title or comment"
    PHRASE = "more than one word"
    LETTERS = "characters that have no tile"
    LENGTH = f"not {WORD_LENGTHS[0]} to {WORD_LENGTHS[-1]} tiles long"
    REPEAT = "repeated"


class Line(NamedTuple):
    number: int
    text: str
    word: str
    gap: str  # " " if only one space follows the word, as in a phrase
    rest: str


@dataclass
class Reading:
    words: set[Word] = field(default_factory=set)
    skipped: dict[Skip, list[Line]] = field(default_factory=lambda: defaultdict(list))
    respelled: list[Line] = field(default_factory=list)  # taken without their accents
    capitalised: list[Line] = field(default_factory=list)  # taken, though they may be names


def read_list(path: Path, alphabet: Alphabet, encoding: str = "") -> Reading:
    """The file's words, and what was left out. Raises BadFile if it is no list for these tiles."""
    reading = Reading()
    lines = []
    for line in _split(read_lines(path, alphabet, encoding)):
        if line.text.startswith(("#", "//")):
            reading.skipped[Skip.TITLE].append(line)
        else:
            lines.append(line)
    if titles := _count_titles(lines):
        reading.skipped[Skip.TITLE] += lines[:titles]
        del lines[:titles]
    spaced_definitions = _has_spaced_definitions(lines[:_SAMPLE_LINES])
    for line in lines:
        word = alphabet.spell(line.word)
        if line.gap == " " and not (spaced_definitions or _stands_out(line)):
            reading.skipped[Skip.PHRASE].append(line)
        elif not word:
            reading.skipped[Skip.LETTERS].append(line)
        elif len(word) not in WORD_LENGTHS:
            reading.skipped[Skip.LENGTH].append(line)
        elif word in reading.words:
            reading.skipped[Skip.REPEAT].append(line)
        else:
            reading.words.add(word)
            if not line.word.isascii() and alphabet.respells(line.word):
                reading.respelled.append(line)
            if line.word.istitle() and alphabet.language != "de":
                reading.capitalised.append(line)
    _check_is_a_list(reading, lines, alphabet)
    return reading


def _split(texts: list[str]) -> Iterator[Line]:
    cell_ends = 0
    for number, raw in enumerate(texts, 1):
        if number <= cell_ends:
            continue
        if raw.count('"') % 2 and _OPEN_CELL.search(raw):
            following = enumerate(texts[number : number + 10], number + 1)
            cell_ends = next((n for n, text in following if text.count('"') % 2), 0)
        # A spreadsheet pads its rows with separators.
        text = raw.strip().strip(",;").strip()
        if text.isalpha():
            yield Line(number, text, text, "", "")
        elif match := text and _LINE.fullmatch(text):
            gap = " " if match["gap"] == "\xa0" else match["gap"]
            yield Line(number, text, match["word"], gap, match["rest"])
        elif text:
            yield Line(number, text, text, "", "")


def _stands_out(line: Line) -> bool:
    """Whether this is a word in capitals before a definition that is not."""
    return line.word.isupper() and len(line.word) > 1 and not line.rest.isupper()


def _count_titles(lines: list[Line]) -> int:
    """How many lines at the top are a title or a row of column names, rather than entries."""
    if len(lines) < 3:
        return 0
    head = min(_TITLE_LINES, len(lines) // 2)
    body = lines[head:_SAMPLE_LINES]
    shapes = {(_case(line), line.gap) for line in body}
    cases = {_case(line) for line in lines[1:_SAMPLE_LINES]}
    unbroken = body[-1].number - body[0].number < 1.02 * len(body)
    in_order = len(body) > 1 and _in_order([line.word for line in body])
    titles = 0
    for i, (line, following) in enumerate(pairwise(lines[: head + 1])):
        out_of_order = line.word.upper() > following.word.upper()
        clues = [
            (_case(line), line.gap) not in shapes,
            unbroken and following.number > line.number + 1,
            in_order and out_of_order,
            line.word.upper() in _COLUMN_NAMES,
            line.gap == " " and line.word.istitle(),
            bool(line.gap and _TITLE_WORDS.search(line.text)),
        ]
        # Any one of these can be true of a real entry.
        if sum(clues) > 1:
            titles = i + 1
    # The first line is suspect enough for less, when all the others agree.
    first = lines[0]
    alone_in_case = len(cases) == 1 and _case(first) not in cases
    misplaced = in_order and first.word.upper()[:1] > lines[head].word.upper()[:1]
    if (alone_in_case and first.word.istitle()) or (
        len(body) > 20 and (alone_in_case or misplaced)
    ):
        return max(titles, 1)
    return titles


def _case(line: Line) -> tuple[bool, bool]:
    return line.word.isupper(), line.word.islower()


def _in_order(words: list[str]) -> bool:
    """Whether these are sorted, allowing for each language's own order and for length first."""
    pairs = list(pairwise(word.upper() for word in words))
    return sum(first <= second for first, second in pairs) >= 0.9 * len(pairs)


def _has_spaced_definitions(lines: list[Line]) -> bool:
    """Whether a space starts a definition here. In prose, it would take each line's first word."""
    if sum(line.gap == " " for line in lines) <= len(lines) / 2:
        return False
    words = [line.word for line in lines]
    alike = Counter(map(_case, lines)).most_common(1)[0][1] > 0.95 * len(lines)
    distinct = len(set(words)) > 0.9 * len(words)
    return len(words) > 1 and distinct and (alike or (len(words) > 20 and _in_order(words)))


def _check_is_a_list(reading: Reading, lines: list[Line], alphabet: Alphabet) -> None:
    rows = [re.split(r"[\s,;]+", line.text) for line in lines[:_SAMPLE_LINES]]
    cells = [cell for row in rows for cell in row]
    if len(cells) >= max(4, 2 * len(rows)) and _in_order(cells):
        raise BadFile(f"Line {lines[0].number} holds several words. Put one on each line.")
    faults = Counter(
        {why: len(reading.skipped.get(why, ())) for why in (Skip.PHRASE, Skip.LETTERS)}
    )
    if faults.total() > len(reading.words):
        why = faults.most_common(1)[0][0]
        first = reading.skipped[why][0]
        raise BadFile(
            f"Most lines are not words for the tiles of {alphabet.language}. Line {first.number}, "
            f"{first.text[:40]!r}, has {why}. Each line must start with one word, and a tab can "
            "set off its definition."
        )
    if not reading.words:
        raise BadFile(f"It holds no words of {WORD_LENGTHS[0]} to {WORD_LENGTHS[-1]} tiles.")
