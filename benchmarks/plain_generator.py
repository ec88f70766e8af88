"""Appel and Jacobson's move generator in plain Python: the baseline for `moves`.

It is written to be quick as Python goes: a trie of dicts, cross-checks as sets made once for each
line, scores carried along as words grow, and no objects but a tuple for each play.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games.rules.board import SIZE, Square
from games.rules.layouts import Layout
from games.rules.scoring import BINGO
from games.rules.tiles import BLANK, RACK_SIZE

# A node is (whether a word ends here, its children by letter).
Node = list[Any]

# The score, whether it runs down, its line, where it stops, and the new tiles as text.
FoundPlay = tuple[int, bool, int, int, str]


def build_trie(words: Iterable[Sequence[str]]) -> Node:
    root: Node = [False, {}]
    for word in words:
        node = root
        for letter in word:
            node = node[1].get(letter) or node[1].setdefault(letter, [False, {}])
        node[0] = True
    return root


class PlainGenerator:
    def __init__(self, root: Node, layout: Layout, values: Mapping[str, int]) -> None:
        self.root = root
        self.values = {**values, **{letter.lower(): 0 for letter in values}}
        rows = [[layout[Square(row, at)] for at in range(SIZE)] for row in range(SIZE)]
        self.factors = [
            [[(bonus.letter_factor, bonus.word_factor) for bonus in line] for line in lines]
            for lines in (rows, zip(*rows, strict=True))
        ]

    def plays(self, rows: Sequence[str], rack: str) -> list[FoundPlay]:
        columns = ["".join(column) for column in zip(*rows, strict=True)]
        opening = not "".join(rows).strip(".")
        found: list[FoundPlay] = []
        counts = dict.fromkeys([*self.values, BLANK], 0) | Counter(rack)
        for down, (lines, crossing) in enumerate(((rows, columns), (columns, rows))):
            for number, line in enumerate(lines):
                checks = [self._cross_check(across, number) for across in crossing]
                anchors = [
                    at
                    for at in range(SIZE)
                    if line[at] == "." and (checks[at] or line[max(at - 1, 0) : at + 2].strip("."))
                ]
                if opening and number == SIZE // 2:
                    anchors = [number]
                self._search(bool(down), number, line, checks, anchors, counts, found)
        return found

    def _walk(self, node: Node | None, letters: str) -> Node | None:
        for letter in letters:
            if node is None:
                break
            node = node[1].get(letter)
        return node

    def _cross_check(self, line: str, at: int) -> tuple[set[str], int] | None:
        """The letters that fit and the value of the tiles that they join, if they join any."""
        if line[at] != ".":
            return None
        before, after = line[:at].rpartition(".")[2], line[at + 1 :].partition(".")[0]
        if not before and not after:
            return None
        node, rest = self._walk(self.root, before.upper()), after.upper()
        children = node[1].items() if node else ()
        fit = {letter for letter, child in children if (end := self._walk(child, rest)) and end[0]}
        return fit, sum(self.values[tile] for tile in before + after)

    def _search(
        self,
        down: bool,
        number: int,
        line: str,
        checks: list[tuple[set[str], int] | None],
        anchors: list[int],
        rack: dict[str, int],
        found: list[FoundPlay],
    ) -> None:
        values, factors, letters = self.values, self.factors[down][number], line.upper() + "."
        held = [tile for tile, count in rack.items() if count and tile != BLANK]

        def extend(node: Node, at: int, new: str, main: int, factor: int, extra: int) -> None:
            while (letter := letters[at]) != ".":
                if letter not in node[1]:
                    return
                node = node[1][letter]
                main += values[line[at]]
                at += 1
            ends, children = node
            if ends and at > anchor and not (down and len(new) == 1 and checks[anchor]):
                bingo = BINGO if len(new) == RACK_SIZE else 0
                found.append((main * factor + extra + bingo, down, number, at, new))
            if at == SIZE:
                return
            check = checks[at]
            letter_factor, word_factor = factors[at]
            factor *= word_factor
            for letter in children if rack[BLANK] else held:
                if letter not in children or (check and letter not in check[0]):
                    continue
                if rack[letter]:
                    points = values[letter] * letter_factor
                    crossed = extra + (check[1] + points) * word_factor if check else extra
                    rack[letter] -= 1
                    extend(children[letter], at + 1, new + letter, main + points, factor, crossed)
                    rack[letter] += 1
                if rack[BLANK]:
                    crossed = extra + check[1] * word_factor if check else extra
                    rack[BLANK] -= 1
                    extend(children[letter], at + 1, new + letter.lower(), main, factor, crossed)
                    rack[BLANK] += 1

        def left_part(node: Node, new: str, room: int) -> None:
            children = node[1]
            if not (check := checks[anchor]) or not check[0].isdisjoint(children):
                main, factor = 0, 1
                for at, tile in enumerate(new, anchor - len(new)):
                    main += values[tile] * factors[at][0]
                    factor *= factors[at][1]
                extend(node, anchor, new, main, factor, 0)
            if not room:
                return
            for letter in children if rack[BLANK] else held:
                if letter not in children:
                    continue
                if rack[letter]:
                    rack[letter] -= 1
                    left_part(children[letter], new + letter, room - 1)
                    rack[letter] += 1
                if rack[BLANK]:
                    rack[BLANK] -= 1
                    left_part(children[letter], new + letter.lower(), room - 1)
                    rack[BLANK] += 1

        previous = -1
        for anchor in anchors:
            room, previous = min(anchor - previous - 1, RACK_SIZE - 1), anchor
            if (check := checks[anchor]) and not check[0]:
                continue
            if before := line[:anchor].rpartition(".")[2]:
                extend(self.root, anchor - len(before), "", 0, 1, 0)
            else:
                left_part(self.root, "", room)
