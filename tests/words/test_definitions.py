import pytest

from words.lexicon.definitions import meanings
from words.shipped import shipped_graph


@pytest.mark.parametrize(
    ("word", "base", "part"),
    [
        ("GEESE", "GOOSE", "n"),
        ("CHERRIES", "CHERRY", "n"),
        ("BAKED", "BAKE", "v"),
        ("DOES", "DO", "v"),
        ("BOGGED", "BOG", "v"),
        ("HAPPIEST", "HAPPY", "a"),
        ("ZAS", "ZA", "-"),
    ],
)
def test_an_inflected_form_leads_to_its_base(word, base, part):
    assert (base, part) in [(meaning.headword, meaning.part) for meaning in meanings(word)]


@pytest.mark.parametrize("word", ["BED", "BOSS", "SING"])
def test_a_word_that_only_looks_inflected_has_no_base(word):
    assert {meaning.headword for meaning in meanings(word)} == {word}


def test_names_and_symbols_are_no_meanings():
    assert "toxic" not in str(meanings("AS"))
    assert "Eurasian republic" not in str(meanings("TURKEY"))


def test_the_commonest_part_of_speech_comes_first():
    assert [meanings(word)[0].part for word in ["EAT", "TAKE", "HOUSE"]] == ["v", "v", "n"]


def test_every_two_letter_word_has_a_meaning():
    words = map("".join, shipped_graph("en-intl").words(longest=2))
    assert [word for word in words if not meanings(word)] == []


@pytest.mark.parametrize("text", ["", "ZZQ", "ÅL", "CA\tT", "../"])
def test_anything_else_has_none(text):
    assert meanings(text) == []


def test_a_quoted_word_gets_real_quotation_marks():
    glosses = [gloss for meaning in meanings("GIVEN") for gloss in meaning.glosses]
    assert "(usually followed by ‘to’) naturally disposed toward" in glosses
