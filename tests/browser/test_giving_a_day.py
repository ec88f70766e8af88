from playwright.sync_api import expect

from tests.browser.conftest import SMALL_PHONE
from tests.games.tables import new_game, stored


def test_a_double_tap_gives_one_day_and_the_other_page_says_so(open_page, alice, bob):
    game = new_game(alice, bob)
    hers = open_page(alice, game.get_absolute_url(), viewport=SMALL_PHONE)
    his = open_page(bob, f"{game.get_absolute_url()}#more", viewport=SMALL_PHONE)
    his.get_by_role("button", name="Give a day more").dblclick()
    expect(hers.locator("#status")).to_contain_text("You were given 1 day more.")
    expect(hers.locator("#announcer")).to_contain_text("You were given 1 day more.")
    expect(his.get_by_text("You gave 1 day more.")).to_be_visible()
    assert stored(game).gifts == 1
