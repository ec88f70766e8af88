"""Both games, played to their end in Safari's engine."""

import pytest
from selenium.webdriver import ActionChains, Keys

from puzzles.rules.attempt import Do
from tests.browser.webkit import Page, start_webkit
from tests.games.tables import across, move, new_game, stored
from tests.puzzles.notation import TOKEN_WIN, steps
from tests.puzzles.playing import at, day, publish


@pytest.fixture(scope="module")
def webkit():
    with start_webkit() as driver:
        driver.set_window_size(450, 850)  # Its window goes no narrower.
        yield driver


@pytest.fixture
def page(webkit, live_server):
    page = Page(webkit, live_server.url)
    yield page
    errors = page.errors()
    webkit.get("about:blank")
    assert errors == []


def square(row, column):
    return f"#board tr:nth-child({row + 1}) td:nth-child({column + 1})"


def on_rack(letter):
    return f'#rack [data-letter="{letter}"]:not([data-away])'


def test_wordfeud_by_tapping_dragging_and_typing(page, alice, bob):
    game = new_game(alice, bob, racks=("CATSDO?", "ERNILUS"), bag_size=0)
    page.open(alice, game.get_absolute_url())
    board, cell, tile = (page.find(one).rect for one in (".board", square(7, 7), on_rack("C")))
    assert board["height"] == pytest.approx(board["width"], abs=1)
    assert [cell["width"], cell["height"]] == pytest.approx([board["width"] / 15] * 2, abs=1)
    assert tile["width"] > 40

    page.click(on_rack("C"))
    page.click(square(7, 7))
    ActionChains(page.driver, 50).drag_and_drop(
        page.find(on_rack("A")), page.find(square(7, 8))
    ).perform()
    page.click(on_rack("T"))
    page.click(square(7, 9))
    page.expect_text("#preview", "CAT")
    assert page.find("#status").value_of_css_property("height") == "1px"
    page.click("#play")
    page.expect_text("#status", "You played CAT")
    page.click(square(7, 8))
    page.expect_text("#definitions", "feline")
    page.click("#definitions button")
    assert not page.find("#definitions").is_displayed()

    move(game, across(7, 10, "S"))
    page.expect_text("#status", "Your turn")
    page.click(square(8, 10))
    ActionChains(page.driver).send_keys("odds", Keys.ENTER).perform()
    page.expect_text("#result h2", "You won!")
    assert stored(game).ending == "went_out"


def test_wordif_by_tapping_and_typing(page, alice, travel):
    travel(at(0))
    publish(day(0))
    page.open(alice, "/wordif/")
    assert not page.find(".menu").is_displayed()
    for number, step in enumerate(steps(TOKEN_WIN), start=1):
        if step.do is Do.WORD and number > 1:
            ActionChains(page.driver).send_keys(step.text.lower(), Keys.ENTER).perform()
        else:
            if step.do is Do.GUESS:
                page.click('[data-part="token"]')
            for letter in step.text:
                page.click(f'.wordif-tile[data-letter="{letter}"]')
            if step.do is not Do.COLLECT:
                page.click(f'[data-part="{"submit" if step.do is Do.WORD else step.do}"]')
        page.find(f'[name="number"][value="{number}"]')
    page.expect_text('[data-part="outcome"]', "1,480")
    page.click(".menu-button")
    page.expect_text(".menu", "Sign out")
