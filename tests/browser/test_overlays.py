"""The menu and a word's meaning open over the page, and are easy to be rid of."""

from playwright.sync_api import expect

from tests.browser.wordfeud import square
from tests.games.tables import across, move, new_game


def test_the_menu_closes_on_escape_and_on_a_tap_elsewhere(open_page, db):
    page = open_page(path="/privacy/")
    for dismiss in (lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(5, 400)):
        page.locator(".menu-button").press("Enter")
        expect(page.locator(".menu")).to_be_visible()
        dismiss()
        expect(page.locator(".menu")).to_be_hidden()


def test_a_meaning_closes_before_the_panel_under_it_and_hands_the_focus_back(open_page, alice, bob):
    game = move(new_game(alice, bob, racks=("CATSDOG", "ERNILU?")), across(7, 7, "CAT"))
    page = open_page(alice, game.get_absolute_url())
    meaning, word = page.locator("#definitions"), page.locator("#moves [data-word]")
    square(page, "H8").click()
    expect(meaning).to_contain_text("feline")
    page.click("#scores")
    expect(meaning).to_be_hidden()

    page.get_by_role("button", name="Moves").click()
    for key, control in [("Escape", word), ("Enter", meaning.get_by_label("Close"))]:
        word.press("Enter")
        expect(meaning).to_be_visible()
        control.press(key)
        expect(meaning).to_be_hidden()
        expect(word).to_be_focused()
