import re
from pathlib import Path

import pytest

from scripts.wordlists.judgements import Judgements
from scripts.wordlists.sources import SOURCES
from words.commonness import RARE, common_english, commonness
from words.offensive import offensive_words
from words.packing import digest
from words.shipped import DATA, shipped_graph, shipped_lists

# By code: words that players expect, and entries that they would jeer at.
SAMPLES = {
    "en-us": (
        "aa qi za hm bio bot max cafe elan melee intro stats color selfies",
        "colour kerb tyre kb lx mb cs qs zo ch london xiv csc",
    ),
    "en-intl": ("colour color kerb tyre maths ch ea ee ja oo zo qi", "kb lx mb cs qs dublin xiv"),
    "nl": ("ui ei fietsen gelopen huisjes ijs ideeën", "kg cm wc dvd vmbo amsterdam"),
    "sv": ("ål ön öarna sprungit smörgåsar idé", "kg cm tv dna usb stockholm"),
    "nb": ("øl ål bøkene spiste blåbær én di mi", "kg cm osv pga dvs oslo"),
    "da": ("øl æg børnene spiste rødgrød", "kg cm fx dvd cpr københavn"),
    "de": (
        "öl häuser gegangen straße müller bayern dahlie kauf verkauf lach",
        "kg cm usw bzw aufmach atm berlin berlins peter goethe siemens",
    ),
    "fr": (
        "œufs été mangeâmes reçu ça wu mètres kilomètre grammes",
        "kg cm etc kcal xiv xxie jusqu marseille",
    ),
    "es": ("ñu año churros llovía cantábamos che", "cm sr etc pág srta madrid comiéndolo"),
    "pt": ("pé és ação corações falávamos maçã", "cm sr etc iii xviii xxx lisboa"),
}
ROMAN = re.compile("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
ALSO_WORDS = {"DI", "LI", "MI", "MM", "VI", "XI", "CI", "DIV", "DIX", "LIV", "LIX", "MIX", "MMM"}


def holds(code, text):
    graph = shipped_graph(code)
    return (graph.alphabet.spell(text) or ()) in graph


@pytest.mark.parametrize("code", SAMPLES)
def test_a_list_has_inflected_words_and_no_names_or_abbreviations(code):
    good, bad = map(str.split, SAMPLES[code])
    assert [word for word in good if not holds(code, word)] == []
    assert [word for word in bad if holds(code, word)] == []


@pytest.mark.parametrize("code", SAMPLES)
def test_no_roman_numeral_is_a_word_by_accident(code):
    short = map("".join, shipped_graph(code).words(longest=5))
    assert set(filter(ROMAN.fullmatch, short)) <= ALSO_WORDS


@pytest.mark.parametrize("code", SAMPLES)
def test_a_list_was_rebuilt_after_its_latest_judgements(code):
    graph = shipped_graph(code)
    judged = Judgements.read(*SOURCES[code].judged).apply(graph.alphabet, [])
    assert all(word in graph for word in judged)
    assert set(graph.words(longest=2)) == {word for word in judged if len(word) == 2}
    shipped = shipped_lists()[code]
    assert (digest(graph), len(graph)) == (shipped.digest, shipped.size)


@pytest.mark.parametrize("code", SAMPLES)
def test_a_list_has_its_notice_its_blocklist_and_its_size_in_the_docs(code):
    shipped = shipped_lists()[code]
    assert SOURCES[code].package in (DATA / code / "NOTICE").read_text("utf-8")
    assert len(offensive_words(shipped.language)) > 40
    docs = (Path(__file__).parents[2] / "docs" / "dictionaries.md").read_text("utf-8")
    assert re.search(rf"^\| `{code}` .*\| {shipped.size:,} \|", docs, re.MULTILINE)


def test_international_english_holds_every_short_american_word():
    international = shipped_graph("en-intl")
    assert all(word in international for word in shipped_graph("en-us").words(longest=5))


def test_commonness_ranks_english_by_use_and_other_languages_by_length():
    assert commonness("en", "HOUSE") < commonness("en", "HOVEL") < commonness("en", "HOUFF") == RARE
    assert commonness("de", "HAUS") < commonness("de", "HAUSFRIEDEN")
    assert common_english(10) & {"HOUSE", "HOVEL"} == {"HOUSE"}
