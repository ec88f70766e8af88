"""A tap meant for the screen before does nothing, and a failure's message does not outstay it."""

from playwright.sync_api import expect

from games.rules.turns import Pass
from tests.browser.line import Line
from tests.browser.wordfeud import middle
from tests.games.tables import move, new_game, stored

# The page's timers stand still, so that a busy machine cannot make a double tap a slow one.
FROZEN = "window.setTimeout = (run, ms) => (ms >= 400 ? 0 : realTimeout(run, ms))"


def freeze(page):
    page.evaluate(f"() => {{ const realTimeout = setTimeout.bind(window); {FROZEN}; }}")


def give_a_day(open_page, alice, bob):
    game = move(new_game(alice, bob), Pass())
    page = open_page(game.pair[0].player, game.get_absolute_url(), has_touch=True)
    page.get_by_role("button", name="More", exact=True).click()
    return game, page, page.get_by_role("button", name="a day more")


def test_a_second_tap_after_the_reply_gives_no_second_day(open_page, alice, bob):
    game, page, button = give_a_day(open_page, alice, bob)
    line, place = Line(page, "**/give*/"), middle(button)
    freeze(page)
    page.touchscreen.tap(*place)
    expect(page.locator("[name=days_given]")).to_have_value("1")
    assert page.evaluate("([x, y]) => !document.elementFromPoint(x, y).closest('main')", place)
    page.touchscreen.tap(*place)
    page.keyboard.press("Shift")
    expect(page.locator("body.busy")).to_have_count(0)
    assert (len(line.requests), stored(game).gifts) == (1, 1)


def test_a_second_tap_that_is_meant_gives_another_day(open_page, alice, bob):
    _game, page, button = give_a_day(open_page, alice, bob)
    for days in "12":
        button.tap()
        expect(page.locator("[name=days_given]")).to_have_value(days)


def test_a_failure_s_message_goes_when_the_next_try_succeeds(open_page, alice, bob):
    _game, page, button = give_a_day(open_page, alice, bob)
    Line(page, "**/give*/").drop_request()
    freeze(page)
    button.click()
    expect(page.locator("#toast")).to_contain_text("could not be reached")
    button.press("Enter")
    expect(page.locator("[name=days_given]")).to_have_value("1")
    expect(page.locator("#toast")).not_to_contain_text("could not be reached")
