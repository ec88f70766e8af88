import re
from pathlib import Path

import pytest

from scripts.wordlists.judgements import Judgements
from scripts.wordlists.sources import SOURCES
from words.lexicon.commonness import RARE, common_words, commonness
from words.lexicon.offensive import offensive_words
from words.lexicon.packing import digest
from words.shipped import DATA, shipped_graph, shipped_lists

# By code: words that players expect, and entries that they would jeer at.
SAMPLES = {
    "en-us": (
        "aa qi za hm bio bot max cafe elan melee intro stats color selfies cyber woah barcodes",
        "colour kerb tyre kb lx mb cs qs zo ch london xiv csc",
    ),
    "en-intl": ("colour color kerb tyre maths ch ea ee ja oo zo qi", "kb lx mb cs qs dublin xiv"),
    "nl": (
        "ui ei fietsen gelopen huisjes ijs ideeën emoji appt vlogt xi jib calx quena cloqué hey",
        "kg cm wc dvd vmbo amsterdam manchester",
    ),
    "sv": ("ål ön öarna sprungit smörgåsar idé jepp selfie imorse", "kg tv dna kcal stockholm"),
    "sv-strict": (
        "ål hund springa bok får mycket smörgås idé emoji",
        "ön hunden hundar hunds sprang springer böcker gick större dna",
    ),
    "nb": (
        "øl ål bøkene spiste blåbær én di mi internett nettbutikk okei",
        "kg cm osv pga dvs oslo kongsberg",
    ),
    "da": (
        "øl æg børnene spiste rødgrød tjente seriøse smartphone fandme",
        "kg cm fx dvd cpr xiv københavn",
    ),
    "de": (
        "öl häuser gegangen straße müller bayern dahlie kauf verkauf lach rüber zurückflog",
        "kg cm usw bzw aufmach atm berlin berlins peter goethe siemens",
    ),
    "fr": (
        "œufs été mangeâmes reçu ça wu mètres kilomètre grammes",
        "kg cm etc kcal xiv xxie jusqu marseille",
    ),
    "es": ("ñu año churros llovía cantábamos che pingüino", "cm sr etc pág srta madrid comiéndolo"),
    "pt": ("pé és ação corações falávamos maçã contato registro", "cm sr etc iii xviii xxx lisboa"),
    "fi": ("yö äiti pöytä kissat talossa juosta söin moikka", "tv klo jne xiv helsinki mikko"),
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
    notice = (DATA / code / "NOTICE").read_text("utf-8")
    assert all(package in notice for package in SOURCES[code].packages)
    assert len(offensive_words(shipped.language)) > 40
    docs = (Path(__file__).parents[2] / "docs" / "dictionaries.md").read_text("utf-8")
    assert re.search(rf"^\| `{code}` .*\| {shipped.size:,} \|", docs, re.MULTILINE)


def test_international_english_holds_every_short_american_word():
    international = shipped_graph("en-intl")
    assert all(word in international for word in shipped_graph("en-us").words(longest=5))


def test_strict_swedish_is_a_part_of_swedish():
    swedish = shipped_graph("sv")
    assert all(word in swedish for word in shipped_graph("sv-strict").words(longest=6))


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "HOUSE HOVEL HOUFF"),
        ("nl", "MISSCHIEN KUBUS CALX"),
        ("sv", "FORTFARANDE KORP ORYX"),
        ("nb", "SELVFØLGELIG GULROT ADL"),
        ("da", "SELVFØLGELIG GULEROD YMP"),
        ("de", "WAHRSCHEINLICH GURKE ÖSEN"),
        ("fr", "MAINTENANT CAROTTE WU"),
        ("es", "SIMPLEMENTE CEBOLLA ÑUES"),
        ("pt", "SIMPLESMENTE CENOURA ZUA"),
        ("fi", "ESIMERKIKSI PORKKANA ÄES"),
    ],
)
def test_commonness_goes_by_use_and_not_by_length(language, words):
    everyday, familiar, rare = (commonness(language, word) for word in words.split())
    assert everyday <= 20
    assert everyday < familiar < rare
    assert common_words(language, everyday) & set(words.split()) == {words.split()[0]}


def test_quoted_english_and_names_do_not_make_a_word_common():
    assert all(holds("nl", word) for word in ("the", "bram"))
    assert not {"THE", "BRAM"} & common_words("nl", 20)
    assert commonness("nl", "XQZ") == RARE


def test_the_licences_of_frequencies_and_base_forms_are_shipped():
    assert "CC BY-SA 4.0" in (DATA / "commonness" / "NOTICE").read_text("utf-8")
    assert "simplemma" in (DATA / "base_forms" / "NOTICE").read_text("utf-8")
