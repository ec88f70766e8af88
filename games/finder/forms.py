from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.search import ANY_TILE, ANY_TILES, Query
from games.finder import checks
from games.finder.notation import read_board, read_layout, read_letters
from games.rules.board import Board
from games.rules.layouts import Layout
from games.rules.tiles import BLANK, TILE_SETS, Rack
from words.alphabets import WORD_LENGTHS, Word
from words.editions import dictionaries, graph_of

_MOST_BOARD_LETTERS = 8

_BLANKS = dict.fromkeys("?*", BLANK)
_WILDCARDS = dict.fromkeys("?._", ANY_TILE) | {"*": ANY_TILES}
_AS_TYPED = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


def _letters_field(label: Any, help_text: Any = "") -> forms.CharField:
    widget = forms.TextInput(_AS_TYPED | {"autocapitalize": "characters", "class": "letters"})
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=40, widget=widget
    )


def _grid_field(label: Any, help_text: Any) -> forms.CharField:
    widget = forms.Textarea(_AS_TYPED | {"autocapitalize": "off", "rows": 15, "class": "grid-text"})
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=1000, widget=widget
    )


class _FinderForm(forms.Form):
    """Always bound, with every field optional: a page without letters is a search not yet made."""

    letters = _letters_field(_("Your letters"), _("Up to 7. Type ? or * for a blank."))
    dictionary = forms.ChoiceField(label=_("Dictionary"), required=False)

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data, label_suffix="")
        by_code = {dictionary.code: dictionary for dictionary in dictionaries()}
        self.fields["dictionary"].choices = [(code, str(it)) for code, it in by_code.items()]  # type: ignore[attr-defined]
        self.chosen = by_code.get(data.get("dictionary", "")) or next(iter(by_code.values()))
        self.tile_set = TILE_SETS[self.chosen.language]
        assert self.chosen.current_id
        self.words = graph_of(self.chosen.current_id)

    def clean_letters(self) -> Rack:
        rack = self._read("letters", _BLANKS)
        checks.check_rack(rack)
        checks.check_supply(rack, self.tile_set)
        return rack

    def _read(self, field: str, signs: dict[str, str] | None = None) -> Word:
        return read_letters(self.cleaned_data[field], self.chosen.alphabet, signs)


class LettersForm(_FinderForm):
    board_letters = _letters_field(
        _("Board letters"), _("Letters on the board. Each word goes through at least one.")
    )
    pattern = _letters_field(_("Pattern"), _("? is any one letter, and * any number: ?A*ED"))
    start = _letters_field(_("Starts with"))
    end = _letters_field(_("Ends with"))
    length = forms.IntegerField(
        label=_("Length"), required=False, min_value=WORD_LENGTHS[0], max_value=WORD_LENGTHS[-1]
    )
    sort = forms.ChoiceField(
        label=_("Sort by"), required=False, choices=[("score", _("Score")), ("length", _("Length"))]
    )

    NARROWING = ("board_letters", "pattern", "start", "end", "length")

    def clean_board_letters(self) -> Word:
        letters = self._read("board_letters")
        if len(letters) > _MOST_BOARD_LETTERS:
            raise forms.ValidationError(
                gettext("Give at most %(most)d board letters, or set up the whole board."),
                params={"most": _MOST_BOARD_LETTERS},
            )
        return letters

    def clean_pattern(self) -> Word:
        return self._read("pattern", _WILDCARDS)

    def clean_start(self) -> Word:
        return self._read("start")

    def clean_end(self) -> Word:
        return self._read("end")

    @property
    def query(self) -> Query:
        fields = self.cleaned_data
        return Query(fields["letters"], **{name: fields[name] for name in self.NARROWING})

    @property
    def is_narrowed(self) -> bool:
        return any(self.data.get(name) for name in self.NARROWING)


class BoardForm(_FinderForm):
    board = _grid_field(
        _("Tiles"),
        _(
            "15 rows of 15. A dot is an empty square and a small letter is a blank. "
            "Put a double letter in brackets: [CH]."
        ),
    )
    layout = _grid_field(
        _("Bonus squares"),
        _(
            "d and t are double and triple letter; D and T are double and triple word. "
            "Leave it empty for the standard board."
        ),
    )

    def clean_board(self) -> Board:
        return read_board(self.cleaned_data["board"], self.chosen.alphabet)

    def clean_layout(self) -> Layout:
        return read_layout(self.cleaned_data["layout"])

    def clean(self) -> None:
        # These are errors of the whole form, so that the board is still drawn and can be mended.
        board, rack = self.cleaned_data.get("board", {}), self.cleaned_data.get("letters", ())
        checks.check_supply([*rack, *(tile.on_rack for tile in board.values())], self.tile_set)
        checks.check_joined(board)
