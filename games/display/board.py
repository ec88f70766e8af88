"""A board as HTML, for every page that shows one. Its look is static/css/games/board.css.

Each square's markup is remembered, so drawing a board costs little more than joining strings.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, gettext_lazy, ngettext, pgettext_lazy

from games.rules.board import CENTRE, SIZE, SQUARES, Board, Square
from games.rules.layouts import Bonus, Layout
from games.rules.tiles import BLANK, TileSet

# Each bonus's label on the board, and its name.
BONUS_TEXTS = {
    Bonus.DL: (pgettext_lazy("board square", "DL"), gettext_lazy("double letter")),
    Bonus.TL: (pgettext_lazy("board square", "TL"), gettext_lazy("triple letter")),
    Bonus.DW: (pgettext_lazy("board square", "DW"), gettext_lazy("double word")),
    Bonus.TW: (pgettext_lazy("board square", "TW"), gettext_lazy("triple word")),
}
# Screen readers skip these, as each square tells its own name.
_LABELS = "".join(
    f'<div class="board-{kind}" aria-hidden="true"><span>{"</span><span>".join(names)}</span></div>'
    for kind, names in [
        ("columns", [square.name[0] for square in SQUARES[:SIZE]]),
        ("rows", [square.name[1:] for square in SQUARES[::SIZE]]),
    ]
)


def render_board(
    layout: Layout,
    board: Board,
    tile_set: TileSet,
    marked: Collection[Square] = (),
    *,
    interactive: bool = False,
) -> SafeString:
    """A table of 15 rows of 15 cells, as wide as its parent, with the `marked` tiles picked out.

    An `interactive` board is a grid to screen readers, and its page must move the focus within it.
    """
    language = get_language()
    cells = list(_empty_cells(layout, language))
    for square, tile in board.items():
        number = square.number
        cells[number] = _taken_cell(
            square,
            layout.squares[number],
            tile.letter,
            None if tile.blank else tile_set.values[tile.letter],
            square in marked,
            language,
        )
    rows = "</tr><tr>".join("".join(cells[at : at + SIZE]) for at in range(0, len(cells), SIZE))
    return mark_safe(f"{_opening(interactive, language)}<tr>{rows}</tr></table>{_LABELS}</div>")


def render_tile(letter: str, tile_set: TileSet) -> SafeString:
    """One tile of a rack, which screen readers tell as its letter and value."""
    return _rack_tile(letter, tile_set.values.get(letter, 0), get_language())


def render_rack(letters: Iterable[str], tile_set: TileSet) -> SafeString:
    return mark_safe("".join(render_tile(letter, tile_set) for letter in letters))


def render_rack_buttons(letters: Iterable[str], tile_set: TileSet) -> SafeString:
    """A list item for each tile, holding it as a button."""
    language = get_language()
    values = tile_set.values
    return mark_safe("".join(_rack_item(one, values.get(one, 0), language) for one in letters))


def _describe(letter: str, value: int | None) -> str:
    """A tile in words. A blank that was given a letter has no `value`."""
    if letter == BLANK:
        return gettext("blank, 0 points")
    if value is None:
        return gettext("blank as %(letter)s, 0 points") % {"letter": letter}
    text = ngettext("%(letter)s, %(value)d point", "%(letter)s, %(value)d points", value)
    return text % {"letter": letter, "value": value}


# The functions below take the active language only to key their caches.


@lru_cache(maxsize=16)
def _opening(interactive: bool, language: str) -> str:
    return format_html(
        '<div class="board"><table role="{}" aria-label="{}">',
        "grid" if interactive else "table",
        gettext("Board"),
    )


@lru_cache(maxsize=512)
def _empty_cells(layout: Layout, language: str) -> tuple[str, ...]:
    return tuple(_empty_cell(square, layout.squares[square.number], language) for square in SQUARES)


@lru_cache(maxsize=4096)
def _empty_cell(square: Square, bonus: str, language: str) -> str:
    if square == CENTRE:
        return _cell("centre", [square.name, gettext("centre")], "★")
    if bonus == Bonus.NONE:
        return _cell("", [square.name], "")
    label, name = BONUS_TEXTS[Bonus(bonus)]
    return _cell(Bonus(bonus).name.lower(), [square.name, str(name)], str(label))


@lru_cache(maxsize=16384)
def _taken_cell(
    square: Square, bonus: str, letter: str, value: int | None, marked: bool, language: str
) -> str:
    told = [square.name, _describe(letter, value)]
    if bonus != Bonus.NONE:
        told.append(str(BONUS_TEXTS[Bonus(bonus)][1]))
    if marked:
        told.append(gettext("just played"))
    tile = format_html('<b class="{}">{}</b>', _classes(letter, value), _face(letter, value))
    return _cell("marked" if marked else "", told, tile)


@lru_cache(maxsize=1024)
def _rack_tile(letter: str, value: int, language: str) -> SafeString:
    return format_html(
        '<b class="{}" role="img" aria-label="{}">{}</b>',
        _classes(letter, value),
        _describe(letter, value),
        "" if letter == BLANK else _face(letter, value),
    )


@lru_cache(maxsize=1024)
def _rack_item(letter: str, value: int, language: str) -> str:
    return format_html(
        '<li><button type="button" class="{}" data-letter="{}" aria-label="{}">{}</button></li>',
        _classes(letter, value),
        letter,
        _describe(letter, value),
        "" if letter == BLANK else _face(letter, value),
    )


def _cell(css_class: str, told: list[str], content: str) -> str:
    attribute = format_html(' class="{}"', css_class) if css_class else ""
    return format_html('<td{} aria-label="{}">{}</td>', attribute, ", ".join(told), content)


def _classes(letter: str, value: int | None) -> str:
    return "tile" + " wide" * (len(letter) > 1) + " blank" * (not value)


def _face(letter: str, value: int | None) -> str:
    return format_html("{}<sub>{}</sub>", letter, value) if value else letter
