"""The best play alone, by branch and bound. `kernels` describes the arrays.

A *span* is the squares of a line that one word could fill. A *part* is a set of the rack's tiles.

1. Each span gets a bound on what any play there is worth, and spans are tried from the highest
   bound down, until no bound beats the best play so far.
2. In a span, each part of the right size gets a closer bound.
3. A part that could still win is put to the anagram filter, with the span's tiles and each letter
   that the filter names for a blank.
4. The few that pass are spelled out in the word graph.
"""

import numpy as np

from games.engine.anagrams import KEYS, PLACES, bucket_of, may_be_word
from games.engine.compiling import inner, int64, kernel, popcount
from games.engine.kernels import (
    ALLOWED,
    ANCHOR,
    ANY_LETTER,
    BLANK_FLAG,
    BLANK_LETTER,
    LETTER,
    LETTER_FACTOR,
    LINE,
    NO_TILE,
    POINTS,
    SCORE,
    START,
    TILES,
    USED,
    WORD_END,
    WORD_FACTOR,
    Array,
    child_of,
)

MOST_BLANKS = 2

# The fields of a job.
_BOARD, _RACK, _LINES = range(3)

# There are two lists of parts for each size: all, and those that may be words by themselves. List
# 8 * alone + size has these fields, and a fixed length, so that one vector loop reads it.
_PART, _VALUE, _KEPT, _LETTERS = range(4)
_LISTED = 40
_COUNT = _LISTED  # After the parts, _PART has their count, and _VALUE and _KEPT their highest.
_LISTS_SHAPE = (16, 4, _LISTED + 1)

# The rows of the table. By part: its keys' sum, its points, and its letters, a blank among them.
_SUM, _POINTS, _BITS = range(3)
_HELD = 3  # by slot: its letter, or the one that its blank stands for
_BEST_TILE = 4  # by square of the line: the points of the best tile that fits, or -1 for none
# By place in the word being spelled.
_FITS, _LIKELY, _WEIGHT, _UNTRIED, _FREE, _NODE, _SCORE, _TILES = range(5, 13)
_FIRST = 13  # by whole bound: the first span that has it
_BOUNDS = 256
_TABLE_SHAPE = (14, _BOUNDS)

# The fields of a span.
_NEXT = 0  # the next span with the same bound, or 0
_LINE, _START, _STOP, _LIST, _FACTOR = range(1, 6)
_MOST = 6  # the most that a play scores beyond its tiles' points times the factor
_THROUGH = 7  # the sum of the keys of its tiles on the board
_NEEDED = 8  # the letters that its choosiest square takes
_SPANS_SHAPE = (1 + 30 * 15 * 7, 9)

_ON_BOARD = 1 << 7  # stands in for a slot, on a square that has its tile
_NEVER = -(1 << 20)


def scratch() -> tuple[Array, Array, Array]:
    """The lists, table and spans that `find_best` works in."""
    return (
        np.empty(_LISTS_SHAPE, np.int32),
        np.zeros(_TABLE_SHAPE, np.int64),
        np.empty(_SPANS_SHAPE, np.int64),
    )


@inner
def _list_parts(
    marks: Array, values: Array, rack: Array, keeping: Array, lists: Array, table: Array
) -> None:
    for one in range(16):
        lists[one, _PART, _COUNT] = lists[one, _VALUE, _COUNT] = 0
        for at in range(_LISTED + 1):
            lists[one, _KEPT, at], lists[one, _LETTERS, at] = _NEVER, 0
    for slot in range(len(rack)):
        tile, twins = int64(rack[slot]), 0
        for other in range(slot):
            twins |= (rack[other] == tile) << other
        unusable = tile == NO_TILE or (tile == BLANK_LETTER and popcount(twins) >= MOST_BLANKS)
        for rest in range(1 << slot):
            part = rest | 1 << slot
            # Of equal tiles the first are used, so that no part is tried twice.
            if unusable or table[_POINTS, rest] < 0 or twins & ~rest:
                table[_POINTS, part] = -1
                continue
            total = table[_SUM, part] = table[_SUM, rest] + KEYS[tile] * (tile != BLANK_LETTER)
            value = table[_POINTS, part] = table[_POINTS, rest] + values[tile]
            letters = table[_BITS, part] = table[_BITS, rest] | 1 << tile
            kept = int64(keeping[part])
            kept += kept < keeping[part]
            for alone in range(1 + (letters >> BLANK_LETTER | may_be_word(marks, total))):
                one = 8 * alone + popcount(part)
                at = lists[one, _PART, _COUNT]
                lists[one, _PART, at], lists[one, _LETTERS, at] = part, letters
                lists[one, _VALUE, at], lists[one, _KEPT, at] = value, kept
                lists[one, _PART, _COUNT] = at + 1
                lists[one, _VALUE, _COUNT] = max(int64(lists[one, _VALUE, _COUNT]), value)
                lists[one, _KEPT, _COUNT] = max(int64(lists[one, _KEPT, _COUNT]), kept)


@inner
def _queue_spans(
    values: Array,
    bingo: int,
    lines: Array,
    searched: int,
    rack: Array,
    floor: int,
    lists: Array,
    table: Array,
    spans: Array,
) -> int:
    """Queue the spans whose bounds beat `floor`. The highest bound."""
    letters = highest = size = 0
    for slot in range(len(rack)):
        if rack[slot] != NO_TILE:
            letters |= 1 << rack[slot]
            highest = max(highest, int64(values[rack[slot]]))
            size += 1
    count, top = 1, 0
    for line in range(30):
        anchors = 0
        if searched >> line & 1:
            for at in range(15):
                anchors |= lines[line, ANCHOR, at] << at
        if not anchors:
            continue
        for at in range(15):
            best, allowed = highest, lines[line, ALLOWED, at]
            if allowed != ANY_LETTER:
                best = 0 if letters >> BLANK_LETTER and allowed else -1
                options = allowed & letters
                while options:
                    best = max(best, int64(values[popcount((options & -options) - 1)]))
                    options &= options - 1
                anchors &= ~((best < 0) << at)
            table[_BEST_TILE, at] = best
        for start in range(14):
            if lines[line, LETTER, start] < 0 and not anchors >> start & (1 << size) - 1:
                continue
            if start and lines[line, LETTER, start - 1] >= 0:
                continue
            placed, alone, factor, main, crossing, through, needed = 0, 8, 1, 0, 0, 0, ANY_LETTER
            for at in range(start, 15):
                letter, points = lines[line, LETTER, at], lines[line, POINTS, at]
                if letter >= 0:
                    main, through, alone = main + points, through + KEYS[letter], 0
                else:
                    best, allowed = table[_BEST_TILE, at], int64(lines[line, ALLOWED, at])
                    if placed == size or best < 0:
                        break
                    placed += 1
                    boosted = best * lines[line, LETTER_FACTOR, at]
                    main += boosted - best
                    factor *= lines[line, WORD_FACTOR, at]
                    crossing += (points + boosted) * lines[line, WORD_FACTOR, at] * (points >= 0)
                    needed = allowed if popcount(allowed) < popcount(needed) else needed
                one, most = alone + placed, main * factor + crossing + bingo * (placed == 7)
                bound = most + lists[one, _VALUE, _COUNT] * factor + lists[one, _KEPT, _COUNT]
                if (
                    (bound > floor)
                    & (at > start)
                    & (lines[line, LETTER, at + 1] < 0)
                    & ((anchors & (2 << at) - 1) >> start != 0)
                ):
                    bound = min(max(bound, 0), _BOUNDS - 1)
                    span = spans[count]
                    span[_NEXT], span[_LINE], span[_START] = table[_FIRST, bound], line, start
                    span[_STOP], span[_LIST], span[_FACTOR] = at + 1, one, factor
                    span[_MOST], span[_THROUGH], span[_NEEDED] = most, through, needed
                    table[_FIRST, bound], top = count, max(top, bound)
                    count += 1
    return top


@inner
def _hopeful(lists: Array, span: Array, floor: int) -> int:
    """The parts of the span's list that might beat `floor` there, as a bit mask."""
    parts, hopeful = lists[span[_LIST]], 0
    factor, short = np.int32(span[_FACTOR]), np.int32(floor - span[_MOST])
    needed = np.int32(span[_NEEDED] | 1 << BLANK_LETTER)
    for at in range(_LISTED):
        enough = np.int32(parts[_VALUE, at] * factor + parts[_KEPT, at]) > short
        hopeful |= (enough & (parts[_LETTERS, at] & needed != 0)) << at
    return hopeful


@inner
def _lay_out(lines: Array, span: Array, table: Array) -> int:
    """Fill in what fits each place, and what a point scores there. The score of the old tiles."""
    line, start, factor, old = span[_LINE], span[_START], span[_FACTOR], 0
    for at in range(start, span[_STOP]):
        letter, points = lines[line, LETTER, at], lines[line, POINTS, at]
        if letter >= 0:
            old += points * factor
            fits, weight = 1 << letter, 0
        else:
            across = lines[line, WORD_FACTOR, at] * (points >= 0)
            old += points * across
            fits = int64(lines[line, ALLOWED, at])
            weight = lines[line, LETTER_FACTOR, at] * (factor + across)
        table[_FITS, at - start], table[_WEIGHT, at - start] = fits, weight
    return old


@inner
def _spell(
    graph: Array,
    values: Array,
    rack: Array,
    part: int,
    length: int,
    table: Array,
) -> tuple[int, int]:
    """The most that `part` adds to the span's score and its tiles then, or -1 if it cannot fit."""
    best, best_tiles, place = -1, 0, 0
    table[_FREE, 0], table[_NODE, 0], table[_SCORE, 0], table[_TILES, 0] = part, 0, 0, 0
    table[_UNTRIED, 0] = part if table[_WEIGHT, 0] else _ON_BOARD
    while place >= 0:
        untried = table[_UNTRIED, place]
        fits = table[_LIKELY, place] & graph[table[_NODE, place], 0]
        table[_HELD, 7] = popcount(table[_FITS, place] - 1)
        while untried and not fits >> table[_HELD, popcount((untried & -untried) - 1)] & 1:
            untried &= untried - 1
        if not untried:
            place -= 1
            continue
        bit = untried & -untried
        table[_UNTRIED, place] = untried ^ bit
        slot = popcount(bit - 1)
        node = child_of(graph, table[_NODE, place], table[_HELD, slot])
        free, score, tiles = table[_FREE, place], table[_SCORE, place], table[_TILES, place]
        if bit != _ON_BOARD:
            cell = table[_HELD, slot] + 1 + BLANK_FLAG * (rack[slot] == BLANK_LETTER)
            tiles |= cell << 8 * popcount(part ^ free)
            score += values[rack[slot]] * table[_WEIGHT, place]
            free ^= bit
        if place + 1 < length:
            place += 1
            table[_FREE, place], table[_SCORE, place], table[_TILES, place] = free, score, tiles
            table[_NODE, place] = node
            table[_UNTRIED, place] = free if table[_WEIGHT, place] else _ON_BOARD
        elif graph[node, 0] >= WORD_END and score > best:
            best, best_tiles = score, tiles
    return best, best_tiles


@inner
def _try_part(
    graph: Array,
    marks: Array,
    places: Array,
    missing: Array,
    values: Array,
    lines: Array,
    span: Array,
    rack: Array,
    part: int,
    table: Array,
) -> tuple[int, int]:
    """The top score of `part` in the span before any bingo, and its tiles then, or -1."""
    blanks = 0
    for slot in range(len(rack)):
        table[_HELD, slot] = rack[slot]
        blanks |= (rack[slot] == BLANK_LETTER) << slot & part
    # Slot 7 is spare, and takes the letter of a blank that is not there.
    one, other = blanks & blanks - 1 or _ON_BOARD, blanks & -blanks or _ON_BOARD
    # If no other tile suits the choosiest square, a blank must.
    wanted = ANY_LETTER if table[_BITS, part] & span[_NEEDED] else span[_NEEDED]
    ones = 1 if one == _ON_BOARD else wanted
    best, best_tiles, old, length = -1, 0, -1, span[_STOP] - span[_START]
    while ones:
        letter = popcount((ones & -ones) - 1)
        known = span[_THROUGH] + table[_SUM, part] + KEYS[letter] * (one != _ON_BOARD)
        others = wanted if one == _ON_BOARD else ones | ANY_LETTER & ~wanted
        others = others & missing[bucket_of(missing, known)] if blanks else 1
        ones &= ones - 1
        while others:
            second = popcount((others & -others) - 1)
            others &= others - 1
            total = known + KEYS[second] * (blanks != 0)
            if not may_be_word(marks, total):
                continue
            if old < 0:
                old = _lay_out(lines, span, table)
            bucket, fitting = bucket_of(marks, total), True
            for place in range(length):
                table[_LIKELY, place] = table[_FITS, place] & places[bucket, place % PLACES]
                fitting &= table[_LIKELY, place] != 0
            if fitting:
                table[_HELD, popcount(one - 1)], table[_HELD, popcount(other - 1)] = letter, second
                score, tiles = _spell(graph, values, rack, part, length, table)
                if score >= 0 and old + score > best:
                    best, best_tiles = old + score, tiles
    return best, best_tiles


@inner
def _whole(worth: float) -> int:
    """Rounded down, and never so low that the spans of an empty list would beat it."""
    return int64(np.floor(max(worth, _NEVER / 2)))


@kernel
def find_best(
    graph: Array,
    marks: Array,
    places: Array,
    missing: Array,
    values: Array,
    bingo: int,
    boards: Array,
    racks: Array,
    keepings: Array,
    jobs: Array,
    lists: Array,
    table: Array,
    spans: Array,
    worth: Array,
    plays: Array,
) -> int:
    """Do as `Generator.improve` says. How many spans and parts were tried.

    Jobs that follow each other with one rack share its lists.
    """
    tried = 0
    for job in range(len(jobs)):
        lines, searched = boards[jobs[job, _BOARD]], jobs[job, _LINES]
        rack, keeping = racks[jobs[job, _RACK]], keepings[jobs[job, _RACK]]
        if not job or jobs[job, _RACK] != jobs[job - 1, _RACK]:
            _list_parts(marks, values, rack, keeping, lists, table)
        floor = _whole(worth[job])
        top = _queue_spans(values, bingo, lines, searched, rack, floor, lists, table, spans)
        for bound in range(top, -1, -1):
            following, table[_FIRST, bound] = table[_FIRST, bound], 0
            # The last bound stands for all higher ones too.
            while following and (bound > floor or bound == _BOUNDS - 1):
                span = spans[following]
                following, hopeful = span[_NEXT], _hopeful(lists, span, floor)
                tried += 1
                while hopeful:
                    part = int64(lists[span[_LIST], _PART, popcount((hopeful & -hopeful) - 1)])
                    hopeful &= hopeful - 1
                    wild = table[_BITS, part] >> BLANK_LETTER
                    if not wild and not may_be_word(marks, span[_THROUGH] + table[_SUM, part]):
                        continue
                    tried += 1
                    score, tiles = _try_part(
                        graph, marks, places, missing, values, lines, span, rack, part, table
                    )
                    points = score + bingo * (part == 0x7F)
                    if score >= 0 and points + keeping[part] > worth[job]:
                        worth[job] = points + keeping[part]
                        floor, start = _whole(worth[job]), span[_START]
                        while lines[span[_LINE], LETTER, start] >= 0:
                            start += 1
                        play = plays[job]
                        play[SCORE], play[LINE], play[START] = points, span[_LINE], start
                        play[USED], play[TILES] = part, tiles
    return tried
