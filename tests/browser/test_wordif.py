import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from puzzles.models import Attempt, AttemptStep
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.browser.line import Line
from tests.browser.wordif import part, play_by_hand, play_by_typing, tile, wait_for_step
from tests.conftest import PASSWORD
from tests.puzzles.notation import ANSWER, LOSS, SMALL_WIN, TOKEN_WIN, WIN
from tests.puzzles.playing import MONDAY, at, befriend, day, play, publish

STEPS = re.compile(r"/wordif/\d")


@pytest.fixture(autouse=True)
def _puzzles(travel, live_server):
    travel(at(0))
    publish(*map(day, range(-3, 2)))


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_guest_wins_by_touch_on_a_small_phone_shares_and_signs_in(open_page, alice):
    page = open_page(path="/wordif/", viewport=SMALL_PHONE, has_touch=True)
    expect(page.locator("[data-needs-zone]")).to_have_count(0)
    expect(tile(page, "F")).to_have_attribute("aria-pressed", "false")
    expect(part(page, "message")).to_contain_text("Uncover the hidden word")
    play_by_hand(page, "FANCY", "tap")
    assert fits_the_screen(page)

    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.flown = [];
        Element.prototype.animate = function (...given) {
            flown.push(this.textContent);
            return animate.apply(this, given);
        };
    }""")
    play_by_hand(page, "+N", "tap")
    assert page.evaluate("flown") == ["N"]
    play_by_typing(page, WIN.removeprefix("FANCY +N"))
    expect(page.get_by_role("heading", name="1,640 points")).to_be_visible()
    expect(page.get_by_alt_text("Crown")).to_be_attached()
    assert page.evaluate("flown.length") > 20  # the shower of letters
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"11:5\d:\d\d"))

    # As over plain HTTP, where there is neither a clipboard API nor a share sheet.
    page.evaluate("""() => {
        delete Navigator.prototype.clipboard;
        delete Navigator.prototype.share;
        document.addEventListener("copy", () => (window.copied = String(getSelection())));
    }""")
    page.get_by_role("button", name="Share").tap()
    expect(page.get_by_role("alert")).to_contain_text("Copied")
    assert "1,640 points" in page.evaluate("copied")

    page.locator("main").get_by_role("link", name="Sign in").click()
    page.locator("[name=login]").fill("alice")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Review")).to_be_visible()
    audit(page)


def test_a_player_loses_plays_on_and_reveals(open_page, alice):
    page = open_page(alice, "/wordif/", viewport=SMALL_PHONE, reduced_motion="reduce")
    play_by_typing(page, "THORN +N LAZY")
    for letter, state in {"N": "grey", "H": "outlined", "A": "ruled out", "E": "points$"}.items():
        expect(tile(page, letter)).to_have_accessible_name(re.compile(state))
    audit(page)

    part(page, "token").click()
    tile(page, "K").click()
    expect(page.get_by_role("dialog")).to_contain_text("Use your token on K?")
    expect(page.get_by_role("dialog")).to_contain_text("If not, you lose")
    audit(page)
    page.keyboard.press("Escape")
    page.keyboard.type("h")
    expect(page.get_by_role("dialog")).to_contain_text("It will be placed")
    expect(part(page, "ask")).not_to_contain_text("lose")
    expect(part(page, "message")).not_to_contain_text("lose")
    page.keyboard.press("Escape")
    page.keyboard.type("z")
    expect(page.get_by_role("dialog")).to_contain_text("ruled this letter out")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Keep the token").click()
    assert AttemptStep.objects.count() == 3

    play_by_hand(page, "?K")
    audit(page)
    play_by_hand(page, "play_on")
    play_by_typing(page, "COZY +O")
    assert fits_the_screen(page)
    kept = page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")
    assert ANSWER not in page.content() + kept

    play_by_hand(page, "reveal")
    expect(page.locator(".wordif-boxes li")).to_have_text(list(ANSWER))
    assert Attempt.objects.values_list("result", "score").get() == ("lost", 0)


def test_a_screen_reader_hears_each_step_and_keeps_its_place(open_page, alice):
    page = open_page(alice, "/wordif/", reduced_motion="reduce")
    said, keys = page.locator("#announcer"), page.keyboard

    def tab_to(target):
        for _ in range(40):
            keys.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail("Tab does not reach it")

    keys.type("zyg")
    tab_to(part(page, "submit"))
    keys.press("Enter")
    expect(said).to_contain_text("ZYG is not in the dictionary")
    expect(part(page, "submit")).to_be_focused()

    keys.press("Escape")
    keys.type("fancys")
    expect(said).to_contain_text("at most five letters")
    keys.press("Enter")
    expect(said).to_contain_text("FANCY scores 250. Gold medal. Gold letters: N.")
    expect(tile(page, "N")).to_be_focused()
    audit(page)
    keys.press("Space")
    expect(said).to_contain_text("N goes into box 1.")
    expect(tile(page, "N")).to_be_focused()

    play_by_typing(page, "COZY +O CRAZY +R HEFTY +T LAZY")
    expect(part(page, "token")).to_be_focused()
    keys.press("Space")
    keys.type("h")
    tab_to(part(page, "guess"))
    keys.press("Enter")
    expect(said).to_contain_text("You found NORTH and earned a trophy!")
    expect(part(page, "outcome")).to_be_focused()
    expect(page.locator(".wordif-confetti")).to_have_count(0)


def test_the_draft_outlasts_a_reload_a_failure_and_a_slow_line(open_page, alice):
    page = open_page(alice, "/wordif/", reduced_motion="reduce")
    page.keyboard.type("fancz")
    part(page, "delete").click()
    page.reload()
    expect(part(page, "word")).to_have_text("FANC")

    line = Line(page, STEPS)
    line.drop_request()
    page.keyboard.type("y\n")
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")
    expect(part(page, "word")).to_have_text("FANCY")

    line.drop_reply()
    with page.expect_event("requestfailed"):
        part(page, "submit").click()
    part(page, "submit").click()
    wait_for_step(page, 1)

    line.hold_request()
    page.keyboard.type("ncozy\n")
    expect(part(page, "word")).to_have_text("COZY")
    expect(page.locator("body")).to_have_class(re.compile("busy"))
    line.release()
    wait_for_step(page, 3)
    assert not any(request.is_navigation_request() for request in line.requests)
    assert Attempt.objects.get().words == "FANCY COZY"


def test_a_letter_typed_with_an_accent_taps_its_plain_tile(open_page, alice):
    page = open_page(alice, "/wordif/")
    page.keyboard.type("caf")
    page.locator("body").dispatch_event("keydown", {"key": "é"})
    expect(part(page, "word")).to_have_text("CAFE")


def test_three_friends_in_three_time_zones_over_a_change_of_clocks(open_page, make_player, travel):
    ann = make_player("ann", time_zone="America/New_York")
    ben = make_player("ben", time_zone="Europe/Oslo")
    cho = make_player("cho", time_zone="Pacific/Auckland")
    befriend(ann, ben)
    befriend(ann, cho)
    pages = {player: open_page(player, reduced_motion="reduce") for player in (ann, ben, cho)}

    def visit(player, date, line=""):
        page = pages[player]
        page.goto("/wordif/")
        expect(page.locator("h1")).to_contain_text(date)
        play_by_typing(page, line)

    def expect_table(path, *rows):
        pages[ann].goto(path)
        patterns = [re.compile(r"[\s\S]*".join(row.split("|"))) for row in rows]
        expect(pages[ann].locator(".wordif-table li")).to_have_text(patterns)

    travel(datetime(2026, 10, 31, 10, tzinfo=UTC))  # Saturday for all three
    for player, line in {ann: TOKEN_WIN, ben: TOKEN_WIN, cho: WIN}.items():
        play(player, line)
    expect_table("/leaderboard/", "1|cho|1,640|CRAZY", "2|ann|1,480", "2|ben|1,480")

    # New York's clocks went back this morning, so at 04:30 UTC it is still Sunday there.
    travel(datetime(2026, 11, 2, 4, 30, tzinfo=UTC))
    visit(cho, "2 Nov", SMALL_WIN)  # Cho skipped Sunday.
    visit(ben, "2 Nov", f"{LOSS} play_on FANCY +N")
    visit(ann, "1 Nov", SMALL_WIN)
    expect(pages[ann].get_by_role("timer")).to_have_text(re.compile(r"00:2\d:\d\d"))
    expect_table("/leaderboard/", "1|ann|2|560", "ben|Not played", "cho|1|Not played")

    travel(datetime(2026, 11, 2, 5, 30, tzinfo=UTC))
    visit(ann, "2 Nov", "FANCY")
    expect_table("/leaderboard/", "1|cho|560", "2|ben|Lost", "ann|2|Still playing")
    expect(pages[ann].locator("main")).not_to_contain_text("LAZY")
    play(ann, WIN.removeprefix("FANCY"), on=MONDAY)
    expect_table("/leaderboard/", "1|ann|3|1,640", "2|cho|1|560", "3|ben|LAZY FAKE")
    audit(pages[ann])
    expect_table("/leaderboard/?period=all", "1|ann|3,680", "2|cho|2,200", "3|ben|1,480")

    for path in ("/wordif/statistics/", "/wordif/rules/"):
        pages[ben].set_viewport_size(SMALL_PHONE)
        pages[ben].goto(path)
        audit(pages[ben])
