import unicodedata

import pytest

from games.rules.tiles import TILE_SETS
from words.lexicon.alphabets import ALPHABETS


def test_alphabets_are_the_letters_of_the_tile_sets_in_order():
    assert {language: alphabet.letters for language, alphabet in ALPHABETS.items()} == {
        language: tile_set.letters for language, tile_set in TILE_SETS.items()
    }


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize(
    ("language", "text", "tiles"),
    [
        ("en", "café", "C A F E"),
        ("nl", "ĳs", "I J S"),
        ("sv", "smörgås", "S M Ö R G Å S"),
        ("nb", "blåbærøl", "B L Å B Æ R Ø L"),
        ("da", "idé", "I D E"),
        ("de", "größe", "G R Ö S S E"),
        ("fr", "cœur", "C O E U R"),
        ("fr", "reçu", "R E C U"),
        ("es", "churrillo", "CH U RR I LL O"),
        ("es", "añadí", "A Ñ A D I"),
        ("pt", "ação", "A Ç A O"),
        ("fi", "yö", "Y Ö"),
    ],
)
def test_case_and_unicode_form_make_no_difference(language, text, tiles, case, form):
    typed = unicodedata.normalize(form, case(text))
    assert ALPHABETS[language].spell(typed) == tuple(tiles.split())


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *[
            ("en", text)
            for text in ["", "a b", "it's", "a1", "a\0", "a\n", "\ud800", "да", "\u0301"]
        ],
        ("es", "kilo"),
        ("sv", "watt"),
        ("da", "öl"),
    ],
)
def test_text_that_needs_a_missing_tile_has_no_spelling(language, text):
    assert ALPHABETS[language].spell(text) is None
