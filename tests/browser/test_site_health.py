from playwright.sync_api import expect

from games.rules.turns import Pass
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.games.tables import move, new_game


def test_staff_find_the_verdict_and_the_days(open_page, make_player, alice, bob):
    move(new_game(alice, bob), Pass())
    page = open_page(make_player("moderator", is_staff=True), "/admin/", viewport=SMALL_PHONE)
    page.get_by_role("link", name="Site health").click()
    expect(page.get_by_role("heading", name="Something is broken")).to_be_visible()
    expect(page.get_by_role("img", name="A bar chart by day: 3 today")).to_be_visible()
    page.get_by_text("Show the days as a table").press("Enter")
    expect(page.get_by_role("columnheader", name="New players")).to_be_visible()
    audit(page)
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
