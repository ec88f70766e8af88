from playwright.sync_api import expect

from games.models import Game
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.browser.wordfeud import lay
from tests.games.tables import best_action


def test_a_newcomer_has_a_game_in_one_tap_and_gets_an_answer(open_page, alice):
    page = open_page(alice, "/wordfeud/computer/", viewport=SMALL_PHONE)
    audit(page)
    page.goto("/wordfeud/")

    page.get_by_role("button", name="Play the computer now").click()
    expect(page.locator("#scores")).to_contain_text("Pip Bot")
    lay(page, best_action(Game.objects.get()).placements)
    page.locator("#play").click()

    expect(page.locator("#moves > li")).to_have_count(2)
