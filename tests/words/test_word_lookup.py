"""Tapping a word always gives something."""

import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from words.lexicon.base_forms import base_form
from words.queries.editions import current_edition


def tap(client, code, word):
    return client.get("/words/define/", {"word": word, "edition": current_edition(code).pk})


@pytest.mark.parametrize(
    ("language", "word", "base"),
    [
        ("en", "GEESE", "GOOSE"),
        ("nl", "GELOPEN", "LOPEN"),
        ("sv", "BÖCKERNAS", "BOK"),
        ("nb", "SPISTE", "SPISE"),
        ("da", "BØRNENE", "BARN"),
        ("de", "HÄUSER", "HAUS"),
        ("fr", "CHEVAUX", "CHEVAL"),
        ("es", "CANTABAMOS", "CANTAR"),
        ("pt", "CORAÇOES", "CORAÇAO"),
        ("fi", "KÄDESSÄ", "KÄSI"),
    ],
)
def test_a_form_leads_to_its_base_and_no_further(language, word, base):
    assert base_form(language, word) == base
    assert [base_form(language, text) for text in (base, f"{word}XX", "", "(.*")] == [None] * 4


def test_a_tapped_word_shows_its_base_form_and_links_to_both(client, db):
    response = tap(client, "sv", "böckerna")
    assertContains(response, "a form of BOK")
    assertContains(response, 'href="https://sv.wiktionary.org/w/index.php?search=b%C3%B6ckerna"')
    assertContains(response, 'href="https://sv.wiktionary.org/w/index.php?search=bok"')


@pytest.mark.parametrize(
    ("code", "word", "site"),
    [("nb", "øl", "no"), ("en-intl", "houff", "en"), ("en-us", "cat", "en"), ("fi", "wow", "fi")],
)
def test_any_word_links_to_its_wiktionary_and_fetches_nothing(client, db, code, word, site):
    response = tap(client, code, word)
    [link] = re.findall(r"<[^<]*https?:[^>]*>", response.text)
    assert link.startswith(f'<a href="https://{site}.wiktionary.org/')
    assert 'rel="noreferrer"' in link
    assertNotContains(response, "a form of")


def test_the_checker_explains_a_word_in_the_chosen_language(client, db):
    response = client.get("/words/", {"word": "gift", "dictionary": "de"})
    assertContains(response, "https://de.wiktionary.org/")
    assertNotContains(response, "compensation")
