from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.browser.wordif import part, play_by_hand, tile, wait_for_step
from tests.puzzles.abroad import PUZZLES, SWEDISH, publish_in
from tests.puzzles.playing import at, day, publish


def press(page, key, **modifiers):
    """Playwright's own keyboard is American, and sends no key event for Å, Ä or Ö."""
    page.locator("body").dispatch_event("keydown", {"key": key, **modifiers})


def test_swedish_is_one_tap_away_and_is_played_by_keys_and_taps(open_page, alice, travel):
    travel(at(0))
    publish(day(0))
    publish_in(SWEDISH, day(0))
    page = open_page(alice, path="/", viewport=SMALL_PHONE, has_touch=True)
    page.get_by_role("main").get_by_role("link", name="Svenska").tap()
    expect(tile(page, "Ä")).to_have_accessible_name("Ä (A with two dots), 80 points")
    expect(tile(page, "Ä")).to_have_attribute("aria-pressed", "false")

    press(page, "å")
    press(page, "Dead", altKey=True)
    press(page, "a")
    press(page, "ö", altKey=True)
    press(page, "á")
    press(page, "b", ctrlKey=True)
    expect(part(page, "word")).to_have_text("ÅÄÖA")
    expect(part(page, "word")).to_have_attribute("lang", "sv")
    page.keyboard.press("Escape")

    play_by_hand(page, "BÅT +B JÄMN +J Ö", "tap")
    press(page, "ö")
    wait_for_step(page, 6)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    play_by_hand(page, "HÅRD +R SKÄL +K", "tap")
    expect(page.locator("#wordif-answer[lang=sv]")).to_have_text(PUZZLES[SWEDISH]["answer"])
    audit(page)

    page.locator(".wordif-language summary").tap()
    page.locator(".wordif-language").get_by_role("link", name="English").tap()
    expect(tile(page, "Z")).to_be_visible()
