"""A review's card: its figures, and who may see it."""

import re
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from games.display.review_card import card_of
from games.engine.choices import Analysis, Choice
from games.models import Review
from games.models.review import SharedCard
from games.rules.turns import Pass
from games.services import sharing
from tests.games.reviewed import MISSED_BINGO, missed_bingo_game, reviewed
from tests.games.tables import new_game
from tests.games.test_review import text_of, url
from wordsite.personal_data.deletion import delete_account


@pytest.fixture
def game(alice, bob):
    game = missed_bingo_game(alice, bob)
    reviewed(game)
    return game


def shared_pages():
    token = SharedCard.objects.get().token
    return [reverse(name, args=[token]) for name in ("games:shared_card", "shared_card_picture")]


def figures(response):
    found = re.search(r"Tiles (\S+) Choices (\S+) The rest (\S+) Margin (\S+)", text_of(response))
    return [int(it.replace("\N{MINUS SIGN}", "-")) for it in found.groups()]


def test_the_parts_add_up_to_the_margin_from_either_side(game, alice, bob, client_for):
    hers, his = (figures(client_for(player).get(url(game))) for player in (alice, bob))
    analyses = game.review.analyses

    assert sum(hers[:3]) == hers[3] == game.pair[0].score - game.pair[1].score
    assert his == [-it for it in hers]
    assert hers[1] < -20  # She missed a bingo,
    assert analyses[0].luck > 20  # which she had been dealt.


@pytest.mark.parametrize(
    ("ending", "margin", "luck", "cost", "verdict"),
    [
        ("went_out", -95, -38, 57, "The choices made"),
        ("went_out", 20, 77, 80, "The tiles made"),
        ("passes", -30, 5, 5, "The run of the game"),
        ("went_out", 0, 9, 9, "evened out"),
        ("resigned", 50, 50, 0, "not played to its end"),
    ],
)
def test_the_verdict_names_what_favoured_the_winner_most(
    alice, bob, ending, margin, luck, cost, verdict
):
    game = new_game(alice, bob)
    game.ending, game.pair[0].score = ending, margin
    review = Review(game=game)
    review.add(Analysis(Choice(Pass(), 0, (), cost), (), luck))

    assert verdict in card_of(review, game.pair[0]).verdict


def test_a_card_is_public_only_from_its_players_choice_until_they_end_it(
    game, alice, bob, client, client_for
):
    sharing.share(game)
    client_for(alice).get(reverse("card_picture", args=[game.pk]))
    assert not SharedCard.objects.exists()

    for _ in range(2):
        own = client_for(alice).post(url(game, "share_card"), follow=True)
    page, picture = shared_pages()
    assert page in own.text
    assert page not in client_for(bob).get(url(game)).text
    client_for(bob).post(url(game, "share_card"), {"stop": ""})

    assert figures(client.get(page)) == figures(own)
    assert MISSED_BINGO not in client.get(page).text
    assert picture in client.get(page).text
    assert Image.open(BytesIO(client.get(picture).content)).size == (1200, 630)

    client_for(alice).post(url(game, "share_card"), {"stop": ""})
    assert [client.get(it).status_code for it in (page, picture)] == [404, 404]


def test_a_card_goes_with_its_players_account(game, alice, client):
    sharing.share_card(game.pair[0])
    pages = shared_pages()

    delete_account(alice)

    assert [client.get(it).status_code for it in pages] == [404, 404]


def test_a_running_game_has_no_card(alice, bob, client_for):
    game, client = new_game(alice, bob), client_for(alice)

    assert client.post(url(game, "share_card")).status_code == 404
    assert client.get(reverse("card_picture", args=[game.pk])).status_code == 404
