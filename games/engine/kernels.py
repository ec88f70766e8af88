"""The compiled heart of the engine: Appel and Jacobson's move generator, on flat arrays.

It leaves their paper in four ways, each for speed.

- The ways to begin a word with the rack ("stems") are found once, not again at each anchor.
- Words grow breadth first. All that are in progress stand on one square, so what that square
  asks of them is read once, and a word that the next square would end is never stored.
- While a word grows, a blank is spent only on a letter that the rack lacks. The other ways to
  place the blanks are written out when the word is complete, so dead ends are explored once.
- The unit of work is a line (a row or column, with its cross-checks) and not a board. After a
  play, only the lines that it changes are surveyed again.

Arrays
    graph    uint32 [node, (mask, first child)], as `words.lexicon.graph` describes it
    cells    uint8 [225], the board: 0 for empty, else letter + 1, plus BLANK_FLAG for a blank
    factors  int32 [225, (letter factor, word factor)]
    values   int32 [33], by letter
    rack     uint8 [up to 7], letters or BLANK_LETTER; a set of its tiles is a bit mask
    lines    int32 [line, field, 16]; a board has 15 rows, then 15 columns; square 15 is the edge
    plays    int64 [play, (SCORE, LINE, START, USED, TILES)]; TILES holds a cell in each byte
"""

from typing import Any

from numpy.typing import NDArray

from games.engine.compiling import inner, int64, kernel, popcount

Array = NDArray[Any]

BLANK_FLAG = 0x80
BLANK_LETTER = 31
NO_TILE = 32  # a gap in a rack, where racks are stacked in one array
EVERY_LINE = (1 << 30) - 1  # a set of lines is a bit mask

# The fields of a line.
LETTER = 0  # -1 where empty
POINTS = 1  # a tile's value; where empty, the value of the tiles that cross it, or -1 for none
ALLOWED = 2  # where empty, the letters that pass the cross-check
ANCHOR = 3  # 1 where a new tile would join the board
LETTER_FACTOR = 4
WORD_FACTOR = 5
LINE_FIELDS = 6
_IS_COLUMN = ANCHOR  # at the edge, which is no anchor

# The fields of a play.
SCORE, LINE, START, USED, TILES = range(5)
PLAY_FIELDS = 5

# The fields of a word in progress.
_MASK = 0  # its node's mask, with its last letter as a bit of the upper half
_FIRST = 1  # its node's first child
_HELD = 2  # rack tiles used in the low byte, then a byte for each letter placed, the last lowest
WORD_FIELDS = 3

# The parts of the table that `generate` makes for a rack.
_SLOTS = 0  # by letter: the rack tiles that bear it
_PLAYABLE = 32  # by tiles used: the letters that the others can be
_STEMS_END = 160  # by length: where the stems of that length end
_WEIGHT = 168  # by new tile, the last first: what each point of its value scores
TABLE_SIZE = 176

WORD_END = 1 << 31
ANY_LETTER = WORD_END - 1


@inner
def child_of(graph: Array, node: int, letter: int) -> int:
    """The node after `letter`, or -1."""
    mask = int64(graph[node, 0])
    if not mask >> letter & 1:
        return -1
    return int(graph[node, 1] + popcount(mask & ((1 << letter) - 1)))


@inner
def _survey(
    graph: Array, factors: Array, values: Array, cells: Array, stale: int, lines: Array
) -> None:
    empty = stale == EVERY_LINE
    for line in range(30):
        if not stale >> line & 1:
            continue
        # `side` steps across the line, along the words that cross it.
        place, step, side = (line, 1, 15) if line < 15 else (line - 15, 15, 1)
        for at in range(15):
            square = place * side + at * step
            lines[line, LETTER_FACTOR, at] = factors[square, 0]
            lines[line, WORD_FACTOR, at] = factors[square, 1]
            letter, points, allowed, anchor = int64(cells[square] & 31) - 1, 0, 0, False
            if letter >= 0:
                empty = False
                points = values[letter] * (cells[square] < BLANK_FLAG)
            else:
                before = after = 0
                while before < place and cells[square - (before + 1) * side]:
                    before += 1
                while place + after < 14 and cells[square + (after + 1) * side]:
                    after += 1
                if before or after:
                    anchor = True
                    node = 0
                    for offset in range(-before, after + 1):
                        cell = cells[square + offset * side]
                        if 0 < cell < BLANK_FLAG:
                            points += values[cell - 1]
                        if offset < 0 and node >= 0:
                            node = child_of(graph, node, (cell & 31) - 1)
                    options = int64(graph[node, 0]) & ANY_LETTER if node >= 0 else 0
                    child = int64(graph[node, 1])
                    while options:
                        end = child
                        for offset in range(1, after + 1):
                            end = child_of(graph, end, (cells[square + offset * side] & 31) - 1)
                            if end < 0:
                                break
                        if end >= 0 and graph[end, 0] >= WORD_END:
                            allowed |= options & -options
                        options &= options - 1
                        child += 1
                else:
                    points, allowed = -1, ANY_LETTER
                    anchor = (at > 0 and cells[square - step] > 0) or (
                        at < 14 and cells[square + step] > 0
                    )
            lines[line, LETTER, at] = letter
            lines[line, POINTS, at] = points
            lines[line, ALLOWED, at] = allowed
            lines[line, ANCHOR, at] = anchor
        for field in range(LINE_FIELDS):
            lines[line, field, 15] = -1 if field == LETTER else 0
        lines[line, _IS_COLUMN, 15] = line >= 15
    if empty:
        lines[7, ANCHOR, 7] = lines[22, ANCHOR, 7] = 1


@kernel
def survey(
    graph: Array, factors: Array, values: Array, cells: Array, stale: Array, lines: Array
) -> None:
    """Fill in the `stale` lines of each of a stack of boards."""
    for board in range(len(cells)):
        _survey(graph, factors, values, cells[board], stale[board], lines[board])


@inner
def _wanted(lines: Array, line: int, at: int) -> int:
    """The bits of which a node needs one, if its word is to reach or end before this square."""
    letter = lines[line, LETTER, at]
    return int(1 << letter if letter >= 0 else lines[line, ALLOWED, at] | WORD_END)


@inner
def _follow(graph: Array, words: Array, begin: int, end: int, letter: int) -> int:
    """Take words[begin:end] through a tile on the board, in place. The new end."""
    top = begin
    for word in range(begin, end):
        mask = words[word, _MASK]
        if mask >> letter & 1:
            child = words[word, _FIRST] + popcount(mask & ((1 << letter) - 1))
            words[top, _MASK], words[top, _FIRST] = graph[child, 0], graph[child, 1]
            words[top, _HELD] = words[word, _HELD]
            top += 1
    return top


@inner
def _grow(
    graph: Array,
    table: Array,
    words: Array,
    begin: int,
    end: int,
    allowed: int,
    wanted: int,
    given: int,
) -> int:
    """Add a rack tile to words[begin:end] in each way, after them. The new end, or -1 if full.

    A longer word is kept if it can go on as `wanted`, with its other tiles or with what is `given`.
    """
    top = end
    blanks = table[_SLOTS + BLANK_LETTER]
    for word in range(begin, end):
        if top + 32 > len(words):
            return -1
        mask, first, held = words[word, _MASK], words[word, _FIRST], words[word, _HELD]
        used = held & 0x7F
        options = mask & allowed & table[_PLAYABLE + used]
        while options:
            bit = options & -options
            options ^= bit
            letter = popcount(bit - 1)
            child = first + popcount(mask & (bit - 1))
            free = table[_SLOTS + letter] & ~used
            free = free if free else blanks & ~used
            now_used = used | free & -free
            onward = graph[child, 0] & (table[_PLAYABLE + now_used] | given)
            # Always written and only sometimes kept: a branch here could not be predicted.
            words[top, _MASK] = graph[child, 0] | bit << 32
            words[top, _FIRST] = graph[child, 1]
            words[top, _HELD] = (held >> 8 << 8 | letter) << 8 | now_used
            top += onward & wanted != 0
    return top


@inner
def _record(
    values: Array,
    lines: Array,
    line: int,
    stop: int,
    table: Array,
    words: Array,
    begin: int,
    end: int,
    bingo: int,
    plays: Array,
    count: int,
) -> int:
    """Append the complete words, which stop before `stop`. The new count, or -1 if full."""
    blanks = table[_SLOTS + BLANK_LETTER]
    placed = start = base = 0
    repeated = False
    for word in range(begin, end):
        if not words[word, _MASK] & WORD_END:
            continue
        held = words[word, _HELD]
        if popcount(held & 0x7F) != placed:
            # Words that place as many tiles cover the same squares, and they come in runs.
            placed = popcount(held & 0x7F)
            at, tile, factor, old = stop - 1, 0, 1, 0
            while at >= 0 and (tile < placed or lines[line, LETTER, at] >= 0):
                if lines[line, LETTER, at] >= 0:
                    old += lines[line, POINTS, at]
                else:
                    factor *= lines[line, WORD_FACTOR, at]
                    start = at
                    tile += 1
                at -= 1
            # A lone tile is no word, and one that makes two words is left to its row.
            repeated = stop - at == 2 or (
                placed == 1 and lines[line, _IS_COLUMN, 15] != 0 and lines[line, POINTS, start] >= 0
            )
            base = old * factor + (bingo if placed == 7 else 0)
            for at in range(start, stop):
                if lines[line, LETTER, at] < 0:
                    tile -= 1
                    crossing = lines[line, POINTS, at]
                    cross_factor = lines[line, WORD_FACTOR, at] if crossing >= 0 else 0
                    base += crossing * cross_factor
                    weight = lines[line, LETTER_FACTOR, at] * (factor + cross_factor)
                    table[_WEIGHT + tile] = weight
        if repeated:
            continue
        if count + 128 > len(plays):
            return -1
        # Spell the word again tile by tile, forking wherever a blank could stand in.
        top = count + 1
        plays[count, SCORE], plays[count, USED], plays[count, TILES] = base, 0, 0
        for tile in range(placed):
            held >>= 8
            letter = held & 31
            points = values[letter] * table[_WEIGHT + tile]
            for play in range(top - 1, count - 1, -1):
                score, used = plays[play, SCORE], plays[play, USED]
                tiles = plays[play, TILES] << 8 | letter + 1
                real, blank = table[_SLOTS + letter] & ~used, blanks & ~used
                if real:
                    plays[play, SCORE] = score + points
                    plays[play, USED] = used | real & -real
                    plays[play, TILES] = tiles
                if blank:
                    fork = top if real else play
                    top += real != 0
                    plays[fork, SCORE] = score
                    plays[fork, USED] = used | blank & -blank
                    plays[fork, TILES] = tiles | BLANK_FLAG
                elif not real:
                    top -= 1
                    for field in range(PLAY_FIELDS):
                        plays[play, field] = plays[top, field]
        for play in range(count, top):
            plays[play, LINE], plays[play, START] = line, start
        count = top
    return count


@kernel
def generate(
    graph: Array,
    values: Array,
    bingo: int,
    lines: Array,
    rack: Array,
    table: Array,
    words: Array,
    plays: Array,
) -> int:
    """Fill `plays` with every play along `lines`. Their count, or -1 if an array is too small."""
    for letter in range(32):
        table[_SLOTS + letter] = 0
    for used in range(128):
        table[_PLAYABLE + used] = 0
    for slot in range(len(rack)):
        table[_SLOTS + rack[slot]] |= 1 << slot
        letters = ANY_LETTER if rack[slot] == BLANK_LETTER else 1 << rack[slot]
        for used in range(128):
            table[_PLAYABLE + used] |= 0 if used >> slot & 1 else letters

    words[0, _MASK], words[0, _FIRST], words[0, _HELD] = graph[0, 0], graph[0, 1], 0
    begin, stems = int64(0), int64(1)
    anything = int64(ANY_LETTER | WORD_END)
    for length in range(1, 8):
        begin, stems = stems, _grow(graph, table, words, begin, stems, anything, anything, anything)
        table[_STEMS_END + length] = stems
        if stems < 0 or 2 * stems >= len(words):
            return -1

    count = int64(0)
    for line in range(len(lines)):
        room = 0
        for anchor in range(15):
            if not lines[line, ANCHOR, anchor]:
                room = room + 1 if lines[line, LETTER, anchor] < 0 else 0
                continue
            # A play belongs to the first anchor that it covers, so its stem stops at the last.
            longest, room = min(room + 1, 7), 0
            allowed = lines[line, ALLOWED, anchor] & table[_PLAYABLE]
            if not allowed:
                continue
            begin = end = stems
            at = anchor
            while at > 0 and lines[line, LETTER, at - 1] >= 0:
                at -= 1
            if at < anchor:
                for field in range(WORD_FIELDS):
                    words[end, field] = words[0, field]
                end += 1
            else:
                at += 1
                wanted = _wanted(lines, line, at)
                for stem in range(1, table[_STEMS_END + longest]):
                    mask = words[stem, _MASK]
                    if (mask >> 32 & allowed != 0) & (mask & wanted != 0):
                        for field in range(WORD_FIELDS):
                            words[end, field] = words[stem, field]
                        end += 1
            while begin < end:
                letter = lines[line, LETTER, at]
                if letter >= 0:
                    end = _follow(graph, words, begin, end, letter)
                else:
                    if at > anchor:
                        count = _record(
                            values, lines, line, at, table, words, begin, end, bingo, plays, count
                        )
                    if at == 15:
                        break
                    allowed = int64(lines[line, ALLOWED, at])
                    wanted = _wanted(lines, line, at + 1)
                    given = WORD_END if wanted >= WORD_END else wanted
                    begin, end = end, _grow(graph, table, words, begin, end, allowed, wanted, given)
                    if count < 0 or end < 0:
                        return -1
                at += 1
            if count < 0:
                return -1
    return int(count)


@kernel
def place(cells: Array, plays: Array, stale: Array) -> None:
    """Put a play on each of a stack of boards, and add the lines that it changes to `stale`."""
    for board in range(len(cells)):
        line, at, tiles = plays[board, LINE], plays[board, START], plays[board, TILES]
        while tiles:
            row, column = (line, at) if line < 15 else (at, line - 15)
            at += 1
            if cells[board, row * 15 + column]:
                continue
            cells[board, row * 15 + column] = tiles & 0xFF
            tiles >>= 8
            stale[board] |= 1 << row | 1 << 15 + column
            # The first empty square in each direction has a new cross-check.
            for step in range(-1, 2, 2):
                end = row
                while 0 <= end < 15 and cells[board, end * 15 + column]:
                    end += step
                stale[board] |= 1 << end if 0 <= end < 15 else 0
                end = column
                while 0 <= end < 15 and cells[board, row * 15 + end]:
                    end += step
                stale[board] |= 1 << 15 + end if 0 <= end < 15 else 0
