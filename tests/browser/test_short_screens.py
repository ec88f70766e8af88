"""Whatever stands above the board, a game's tabs stay on a small phone's screen."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from players.services import vacations
from tests.browser.conftest import SMALL_PHONE
from tests.games.tables import new_game


def test_the_board_makes_room_for_a_label_banks_and_a_vacation(open_page, alice, bob):
    game = new_game(alice, bob, clock="8h+48h")
    page = open_page(alice, game.get_absolute_url(), viewport=SMALL_PHONE)
    expect(page.locator(".bank")).to_have_count(2)
    expect(page.locator("#panel-tabs")).to_be_in_viewport(ratio=1)

    Game.objects.update(label="The Winter League of the Upper Riverbank Club")
    today = timezone.localdate()
    vacations.book(bob, today, today + timedelta(days=1))
    page.reload()
    expect(page.locator(".standstill")).to_contain_text("on vacation")
    expect(page.locator("#panel-tabs")).to_be_in_viewport(ratio=1)
    board = page.locator("#board").bounding_box()
    assert abs(board["width"] - board["height"]) < 1
    assert board["y"] + board["height"] <= page.locator(".controls").bounding_box()["y"] + 1
