import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.search import ANY_TILE, ANY_TILES, Query
from games.finder import checks
from games.finder.notation import read_board, read_layout, read_letters
from games.finder.readings import other_readings, write_letters
from games.rules.tiles import BLANK, RACK_SIZE, TILE_SETS, Rack
from words.lexicon.alphabets import WORD_LENGTHS, Word
from words.models import Dictionary
from words.queries.editions import graph_of

_MOST_BOARD_LETTERS = 8
_LONGEST_LETTERS = 40
_LONGEST_GRID = 1000

_BLANKS = dict.fromkeys("?*", BLANK)
_WILDCARDS = dict.fromkeys("?._", ANY_TILE) | {"*": ANY_TILES}
_AS_TYPED = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


def _letters_field(label: Any, help_text: Any = "") -> forms.CharField:
    widget = forms.TextInput(_AS_TYPED | {"autocapitalize": "characters", "class": "letters"})
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=_LONGEST_LETTERS, widget=widget
    )


def _grid_field(label: Any, help_text: Any) -> forms.CharField:
    widget = forms.Textarea(_AS_TYPED | {"autocapitalize": "off", "rows": 15, "class": "grid-text"})
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=_LONGEST_GRID, widget=widget
    )


class _Reading(NamedTuple):
    label: Any
    tiles: Word
    others: list[tuple[str, str]]  # the query of each, and the offer of it


class FinderForm(forms.Form):
    """Always bound, with every field optional: an address that asks nothing is not yet a search."""

    letters = _letters_field(_("Your letters"), _("Up to 7. Type ? or * for a blank."))
    dictionary = forms.ChoiceField(label=_("Dictionary"), required=False)

    def __init__(self, query: QueryDict, choices: Sequence[Dictionary], usual: Dictionary) -> None:
        self._query = query.copy()
        self._query["dictionary"] = query.get("dictionary") or usual.code
        super().__init__(self._query, label_suffix="")
        for field in self.fields.values():
            field.template_name = "games/finder/field.html"  # type: ignore[attr-defined]
        by_code = {dictionary.code: dictionary for dictionary in choices}
        self.fields["dictionary"].choices = [(code, str(it)) for code, it in by_code.items()]  # type: ignore[attr-defined]
        self.chosen = by_code.get(query.get("dictionary", ""), usual)
        self.tile_set = TILE_SETS[self.chosen.language]
        assert self.chosen.current_id
        self.words = graph_of(self.chosen.current_id)
        # How each field was read, where that is not plain from its text.
        self.readings: list[_Reading] = []

    @classmethod
    def is_asked(cls, query: QueryDict) -> bool:
        return any(name in query for name in cls.base_fields if name not in ("dictionary", "sort"))

    def clean_letters(self) -> Rack:
        rack = self._read("letters", _BLANKS, RACK_SIZE)
        checks.check_rack(rack)
        checks.check_supply(rack, {}, self.tile_set)
        return rack

    def _read(
        self, field: str, signs: dict[str, str] | None = None, most: int = _LONGEST_LETTERS
    ) -> Word:
        text, alphabet = self.cleaned_data[field], self.chosen.alphabet
        tiles = read_letters(text, alphabet, signs)
        others = other_readings(tiles, alphabet)
        typed = [one for one in unicodedata.normalize("NFC", text) if one.isalpha()]
        if others or not all(one.upper() in alphabet.index for one in typed):
            offers = [
                (self._query_with(field, write_letters(other, alphabet)), offer)
                for other, offer in others.items()
                if len(other) <= most
            ]
            self.readings.append(_Reading(self.fields[field].label, tiles, offers))
        return tiles

    def _query_with(self, field: str, text: str) -> str:
        query = self._query.copy()
        query[field] = text
        for name in ("page", "play"):
            query.pop(name, None)
        return query.urlencode()


class LettersForm(FinderForm):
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
        letters = self._read("board_letters", most=_MOST_BOARD_LETTERS)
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

    def clean(self) -> None:
        if self.errors or self.cleaned_data["letters"] or not self.is_asked(self._query):
            return
        if self.cleaned_data["board_letters"]:
            self.add_error("letters", gettext("Type the letters on your rack to find plays."))
        elif not any(self.cleaned_data[name] for name in self.NARROWING):
            self.add_error("letters", gettext("Type the letters on your rack, or give a pattern."))

    @property
    def query(self) -> Query:
        fields = self.cleaned_data
        return Query(fields["letters"], **{name: fields[name] for name in self.NARROWING})

    @property
    def is_narrowed(self) -> bool:
        return any(self.data.get(name) for name in self.NARROWING)


class BoardForm(FinderForm):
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

    def __init__(self, query: QueryDict, choices: Sequence[Dictionary], usual: Dictionary) -> None:
        super().__init__(query, choices, usual)
        # Read whether they are valid or not, so that the board is still drawn and can be mended.
        text, bonuses = (query.get(name, "")[:_LONGEST_GRID] for name in ("board", "layout"))
        self.tiles, self.tile_grid = read_board(text, self.chosen.alphabet)
        self.bonuses, self._bonus_grid = read_layout(bonuses)
        self.flagged = self.tile_grid.flagged | self._bonus_grid.flagged

    @classmethod
    def is_asked(cls, query: QueryDict) -> bool:
        """With `edit`, the address is of a board that is still being set up."""
        return super().is_asked(query) and "edit" not in query

    def clean(self) -> None:
        for name, grid in [("board", self.tile_grid), ("layout", self._bonus_grid)]:
            if grid.errors and name not in self.errors:
                self.add_error(name, " ".join(grid.errors))
        if "board" in self.errors:
            return
        rack, asked = self.cleaned_data.get("letters", ()), self.is_asked(self._query)
        try:
            checks.check_supply(rack, self.tiles, self.tile_set)
            if asked:
                checks.check_joined(self.tiles)
        except forms.ValidationError as error:
            self.flagged.update((error.params or {}).get("squares", ()))
            self.add_error(None, error)
        if asked and not rack and "letters" not in self.errors:
            self.add_error("letters", gettext("Type the letters on your rack to find plays."))
