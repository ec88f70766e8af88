"""The finder, the word checker and the two-letter list open in the visitor's dictionary."""

import pytest
from django.test import Client
from pytest_django.asserts import assertContains

from tests.games.tables import new_game

pytestmark = pytest.mark.django_db


def opened(client):
    """The one dictionary that every page opens in."""
    (code,) = {
        *(
            client.get(path).context["form"]["dictionary"].value()
            for path in ("/finder/", "/finder/board/")
        ),
        client.get("/words/").context["own"].code,
        client.get("/words/two-letter/").context["dictionary"].code,
    }
    return code


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("nl-BE,en;q=0.5", "nl"),
        ("ja,de;q=0.9,en;q=0.8", "de"),
        ("nn-NO", "nb"),
        ("en-GB,en;q=0.9", "en-intl"),
        ("en-US", "en-us"),
        (";;", "en-us"),
    ],
)
def test_a_guest_gets_the_browsers_language(header, code):
    assert opened(Client(headers={"Accept-Language": header})) == code


def test_a_player_gets_the_later_of_game_and_choice_or_else_their_language(
    client_for, make_player, bob
):
    anna = make_player("anna", language="sv")
    client = client_for(anna)
    assert opened(client) == "sv"
    new_game(anna, bob, "nl")
    assert opened(client) == "nl"
    client.get("/finder/?dictionary=fr")
    assert opened(client) == "fr"
    new_game(bob, anna, "de")
    assert opened(client) == "de"


@pytest.mark.parametrize(
    "path", ["/finder/guide/?dictionary=es", "/words/?dictionary=es", "/words/two-letter/es/"]
)
def test_a_choice_outlasts_the_guides_examples_and_unknown_codes(client, path):
    client.get(path)
    assertContains(client.get("/finder/?letters=QUIZ"), "QUIZ</b>")
    client.get("/finder/?dictionary=xx")
    assert opened(client) == "es"


def test_the_checker_answers_for_my_dictionary_first(client):
    assertContains(client.get("/words/?word=geese&dictionary=nl"), "Not valid in Dutch")
    assertContains(client.get("/words/?word=ganzen"), "Valid in Dutch")
