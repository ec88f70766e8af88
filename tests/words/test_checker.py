import unicodedata

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tests.editions import change_words
from words.queries.editions import current_edition

pytestmark = pytest.mark.django_db

JUNK = ["a b", "1", "<b>", "A" * 5000, "ß" * 30, "😀", "\u202e", "\u0301", "%s", " "]


def valid_in(client, word):
    verdicts = client.get("/words/", {"word": word}).context["valid"]
    return [verdict.dictionary.code for verdict in verdicts]


def test_the_checker_names_the_dictionaries_that_hold_a_word(client):
    assert valid_in(client, " kerbs ") == ["en-intl"]
    assert valid_in(client, "zzzq") == []


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("text", ["smörgåsarna", "SMÖRGÅSARNA"])
def test_case_and_unicode_form_make_no_difference(client, form, text):
    assert valid_in(client, unicodedata.normalize(form, text)) == ["sv"]


def test_only_a_valid_english_word_shows_an_english_meaning(client):
    assertContains(client.get("/words/?word=geese"), "web-footed")
    change_words("en-us", remove=["GEESE"])
    change_words("en-intl", remove=["GEESE"])
    assertNotContains(client.get("/words/?word=geese"), "web-footed")


def test_the_checker_says_why_a_word_could_never_be_played(client):
    verdicts = client.get("/words/?word=ch").context["invalid"]
    assert [v.obstacle for v in verdicts if v.dictionary.code == "es"] == [
        "A word takes 2 to 15 tiles."
    ]
    assertContains(client.get("/words/?word=øl"), "These tiles cannot spell it.")


@pytest.mark.parametrize("text", JUNK, ids=range(len(JUNK)))
def test_junk_gets_a_message(client, text):
    assertContains(client.get("/words/", {"word": text}), 'role="alert">')
    response = client.get("/words/define/", {"word": text})
    assertContains(response, "could not be looked up", status_code=422)


@pytest.mark.parametrize("edition", ["x", "-1", "9" * 40, "1.5"])
def test_an_unknown_edition_gets_a_message(client, edition):
    assert client.get("/words/define/", {"word": "cat", "edition": edition}).status_code == 422


def test_the_fragment_judges_by_the_games_edition_and_leads_back_to_the_game(client, tiny):
    changed = change_words("tiny", remove=["DOG"])
    headers = {"HX-Current-URL": "http://testserver/wordfeud/7/"}
    old = client.get("/words/define/", {"word": "DOG", "edition": tiny.pk}, headers=headers)
    assertContains(old, "genus Canis")
    assertContains(old, "/words/report/?word=DOG&amp;dictionary=tiny&amp;next=%2Fwordfeud%2F7%2F")
    new = client.get("/words/define/", {"word": "DOG", "edition": changed.pk})
    assertContains(new, "not in this edition of Tiny")


def test_a_foreign_word_is_not_given_its_english_twins_meaning(client):
    response = client.get("/words/define/", {"word": "GIFT", "edition": current_edition("de").pk})
    assertContains(response, "de.wiktionary.org")
    assertNotContains(response, "compensation")


def test_two_letter_words_are_counted_in_tiles(client):
    groups = client.get("/words/two-letter/es/").context["groups"]
    words = {word for group in groups for word, _ in group}
    assert {"CHE", "ÑU", "YO"} <= words
    assert not {"CH", "SOL"} & words


def test_the_two_letter_page_follows_the_editors(client, tiny):
    assertContains(client.get("/words/two-letter/tiny/"), "no two-letter words")
    change_words("tiny", add=["QI"])
    assertContains(client.get("/words/two-letter/tiny/"), "life force")
    assert client.get("/words/two-letter/klingon/").status_code == 404
