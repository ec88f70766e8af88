"""Both games on the smallest phone, where a longer word has the least room."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import SMALL_PHONE
from tests.browser.wordfeud import lay, square
from tests.browser.wordif import part, play_by_hand
from tests.games.tables import across, new_game
from tests.puzzles.playing import at, day, publish

_SPILLING = """() => [document.documentElement, ...document.querySelectorAll("main button")]
  .filter((one) => !one.matches(".tile") && one.scrollWidth > one.clientWidth + 1)
  .map((one) => one.innerText)"""


def assert_fits(page):
    assert page.evaluate(_SPILLING) == []
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize(
    ("locale", "corner", "told"),
    [
        ("nl-NL", "A1, driedubbele letterwaarde", "Je legde CAT voor 6 punten."),
        ("sv-SE", "A1, trippel bokstav", "Du lade CAT för 6 poäng."),
    ],
)
def test_a_wordfeud_move(open_page, alice, bob, locale, corner, told):
    game = new_game(alice, bob, racks=("CATSDOG", "ERNILU?"))
    page = open_page(alice, game.get_absolute_url(), locale=locale, viewport=SMALL_PHONE)
    expect(square(page, "A1")).to_have_accessible_name(corner)
    lay(page, across(7, 7, "CAT").placements)
    expect(page.locator("#points")).to_contain_text("6")
    assert_fits(page)
    page.locator("#play").click()
    expect(page.locator("#status")).to_contain_text(told)
    assert_fits(page)


@pytest.mark.parametrize(
    ("locale", "before", "after"),
    [("nl-NL", "een woord", "Gouden letters"), ("sv-SE", "ett ord", "Guldbokstäver")],
)
def test_a_wordif_turn_says_that_the_words_are_english(
    open_page, alice, travel, locale, before, after
):
    travel(at(0))
    publish(day(0))
    page = open_page(alice, "/wordif/", locale=locale, viewport=SMALL_PHONE)
    expect(part(page, "message")).to_contain_text(before)
    expect(page.locator(".wordif-footnote .badge")).to_have_text("English")
    assert_fits(page)
    play_by_hand(page, "FANCY")
    expect(part(page, "message")).to_contain_text(after)
    assert_fits(page)
    play_by_hand(page, "+N")
    assert_fits(page)
