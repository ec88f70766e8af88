"""Turns that a player could take, as the finder and reviews list them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.board import render_board
from games.engine.choices import Choice
from games.engine.position import Position
from games.rules.board import runs_formed
from games.rules.tiles import Tile
from games.rules.turns import Play, Swap


@dataclass(frozen=True)
class ChoiceView:
    choice: Choice
    what: str
    where: str = ""

    @property
    def kept(self) -> str:
        return " ".join(sorted(self.choice.kept))


def describe_choice(choice: Choice, position: Position) -> ChoiceView:
    match choice.action:
        case Play(placements):
            run = runs_formed(position.board, placements)[0]
            first, second = run[0].square, run[1].square
            where = _("%(square)s across") if first.row == second.row else _("%(square)s down")
            word = render_word((tile, square in position.board) for square, tile in run)
            return ChoiceView(choice, word, where % {"square": first.name})
        case Swap(tiles):
            return ChoiceView(choice, _("Swap %(tiles)s") % {"tiles": " ".join(sorted(tiles))})
    return ChoiceView(choice, _("Pass"))


def render_choice_on_board(
    choice: Choice, position: Position, *, interactive: bool = False
) -> SafeString:
    new = dict(choice.action.placements) if isinstance(choice.action, Play) else {}
    board = {**position.board, **new}
    return render_board(position.layout, board, position.tile_set, new, interactive=interactive)


def render_word(tiles: Iterable[tuple[Tile, bool]]) -> SafeString:
    """A word with its blanks ringed, and underlined where a tile was already on the board."""
    letters, blanks = [], []
    for tile, on_board in tiles:
        if on_board:
            letters.append(format_html("<u>{}</u>", tile.letter))
        elif tile.blank:
            letters.append(format_html("<mark>{}</mark>", tile.letter))
            blanks.append(tile.letter)
        else:
            letters.append(format_html("{}", tile.letter))
    html = format_html('<b class="spelled">{}</b>', format_html_join("", "{}", zip(letters)))
    if not blanks:
        return html
    told = _("(blank as %(letters)s)") % {"letters": ", ".join(blanks)}
    return format_html('{}<span class="visually-hidden"> {}</span>', html, told)
