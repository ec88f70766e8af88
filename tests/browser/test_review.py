from playwright.sync_api import expect

from games.models import Review
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.browser.line import Line
from tests.browser.wordfeud import lay
from tests.games.reviewed import missed_bingo_game
from tests.games.tables import across


def test_a_player_reviews_a_game_and_finds_the_bingo_that_they_missed(open_page, alice, bob):
    game = missed_bingo_game(alice, bob)
    page = open_page(alice, game.get_absolute_url(), viewport=SMALL_PHONE)
    line = Line(page, "**/progress/")
    line.hold_request()
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    line.release()

    page.get_by_role("link", name="Turn 1:").click()
    expect(page.locator(".marked")).to_have_count(7)
    audit(page)
    page.get_by_role("link", name="Later turn").click()
    expect(page.locator("#turn-heading")).to_have_text("Turn 2: bob")

    page.get_by_role("button", name="Make a link").click()
    shared = open_page(path=page.get_by_label("Link to the card").input_value())
    expect(shared.locator(".split")).to_have_text(page.locator(".split").text_content())

    page.get_by_role("link", name="Try to find it").click()
    lay(page, across(7, 7, "HEW").placements)  # Not in the review, so the worker weighs it.
    expect(page.locator("#points")).to_have_text("9")
    page.locator("#play").click()
    expect(page.locator("#verdict")).to_contain_text("That gives up about")
    audit(page)
    page.locator("#recall").click()
    lay(page, across(7, 7, "WYH").placements)
    page.locator("#play").click()
    expect(page.locator("#refusal")).to_contain_text("WYH is not in the")
    page.locator("#recall").click()
    lay(page, Review.objects.get().analyses[0].best[0].action.placements)
    page.locator("#play").click()
    expect(page.locator("#verdict")).to_contain_text("You found the best choice.")

    page.goto(f"{game.get_absolute_url()}review/")
    page.get_by_role("link", name="Your insights").click()
    expect(page.get_by_text("You found 0 of the")).to_be_visible()
    audit(page)
