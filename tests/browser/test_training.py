from django.utils import timezone
from playwright.sync_api import expect

from games.notation import read_placements
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.browser.wordfeud import lay, square
from tests.games.tables import new_game
from tests.training.posing import WRONG, exercise, mistake
from training.services import solving


def test_a_player_retries_a_mistake_and_then_solves_a_rated_position(
    open_page, alice, bob, monkeypatch
):
    monkeypatch.setattr(solving, "restock_stream", lambda language: None)
    today = timezone.now().date()
    mistake(alice, new_game(alice, bob), today)
    exercise(today)
    exercise()
    page = open_page(alice, "/", viewport=SMALL_PHONE)
    page.get_by_role("link", name="Find the best play").click()
    lay(page, read_placements(WRONG))
    page.locator("#play").click()
    expect(page.locator("#verdict")).to_contain_text("There is a better play.")
    audit(page)
    page.get_by_role("button", name="Answer").click()
    expect(page.get_by_role("heading", name="The best play")).to_be_focused()
    expect(page.locator(".marked")).to_have_count(1)
    expect(page.locator(".drafted")).to_have_count(0)

    page.locator("#result").get_by_role("link", name="Training").click()
    audit(page)
    page.get_by_role("button", name="Start solving").click()
    square(page, "G8").click()
    page.keyboard.type("c")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    expect(page.locator("#standing .gained")).to_be_visible()
    audit(page)
