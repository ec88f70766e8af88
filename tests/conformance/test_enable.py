"""The English lists against ENABLE 2K, which they are not built from."""

import pytest

from tests.conformance.cases import case_file
from words.shipped import shipped_graph


@pytest.fixture(scope="module")
def enable():
    words = case_file("enable2k.txt").read_text("utf-8").upper().split()
    return [tuple(word) for word in words if 2 <= len(word) <= 15]


def test_international_english_holds_nearly_all_of_it(enable):
    graph = shipped_graph("en-intl")
    assert sum(word in graph for word in enable) / len(enable) >= 0.9995


@pytest.mark.parametrize("code", ["en-us", "en-intl"])
def test_both_lists_hold_its_two_letter_words(enable, code):
    two_letter = {word for word in enable if len(word) == 2}
    assert len(two_letter) > 90
    assert two_letter <= set(shipped_graph(code).words(longest=2))
