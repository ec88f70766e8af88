"""Pages that are left open past midnight, and a guest who flies west."""

import pytest
from playwright.sync_api import expect

from puzzles.services.attempts import sweep_overdue
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.browser.test_wordif import fits_the_screen
from tests.browser.wordif import part, play_by_typing
from tests.conftest import PASSWORD
from tests.puzzles.notation import LOSS, WIN
from tests.puzzles.playing import MONDAY, at, day, play, publish, url_of


@pytest.fixture(autouse=True)
def _puzzles(travel, live_server):
    travel(at(0))
    publish(*map(day, range(-1, 3)))


@pytest.fixture
def overnight(open_page, alice, travel):
    """Opens a page, then lets the phone sleep: its clock moves on, and no timer runs."""

    def leave_open(path):
        page = open_page(alice, viewport=SMALL_PHONE, reduced_motion="reduce")
        page.clock.install(time=at(0))
        page.goto(path)
        travel(at(1, 8))
        page.clock.set_system_time(at(1, 8))
        return page

    return leave_open


def test_pages_that_show_today_turn_to_the_new_day(overnight, travel):
    for path, selector in {
        "/wordif/": 'h1:has-text("3 Nov")',
        "/": 'h1:has-text("3 November")',
        "/leaderboard/": '[name=date][value="2026-11-03"]',
        "/wordif/statistics/": '[aria-current=date]:has-text("3")',
    }.items():
        travel(at(0))
        expect(overnight(path).locator(selector)).to_be_visible()


@pytest.mark.parametrize("line", ["FANCY +N", LOSS])
def test_a_puzzle_that_was_begun_stays_and_offers_the_new_one(overnight, alice, line):
    play(alice, line)
    page = overnight("/wordif/")
    offer = page.get_by_role("link", name="Go to today’s puzzle")
    expect(offer).to_be_visible()
    expect(page.locator("h1")).to_contain_text("2 Nov")
    assert fits_the_screen(page)
    offer.click()
    expect(page.locator("h1")).to_contain_text("3 Nov")


def test_back_from_the_rules_is_today_s_puzzle_next_morning_too(open_page, alice, travel):
    page = open_page(alice, "/wordif/")
    page.get_by_role("link", name="Rules", exact=True).click()
    page.get_by_role("link", name="Back to the puzzle").first.click()
    expect(page.locator("h1")).to_contain_text("2 Nov")
    travel(at(1, 8))
    page.reload()
    expect(page.locator("h1")).to_contain_text("3 Nov")


def test_a_guest_flies_west_finishes_and_signs_in(open_page, alice, travel):
    play(alice, "LAZY")
    tokyo = open_page(path="/wordif/", timezone_id="Asia/Tokyo")
    expect(tokyo.locator("[data-needs-zone]")).to_have_count(0)
    tokyo.wait_for_load_state()
    play_by_typing(tokyo, "FANCY +N")
    travel(at(1, 16))
    sweep_overdue(at(1, 16))

    page = open_page(timezone_id="America/Los_Angeles", viewport=SMALL_PHONE)
    page.context.add_cookies(tokyo.context.cookies())
    page.goto(url_of(MONDAY))
    expect(page.get_by_text("Open until 3 Nov, 23:59")).to_be_visible()
    part(page, "message").click()
    play_by_typing(page, WIN.removeprefix("FANCY +N"))

    page.locator("main").get_by_role("link", name="Sign in").click()
    page.locator("[name=login]").fill("alice")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("its own attempt stands")).to_be_visible()
    page.get_by_role("link", name="See your guest play").click()
    expect(page.locator("#spares")).to_contain_text("1,640 points")
    audit(page)
