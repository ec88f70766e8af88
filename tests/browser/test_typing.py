"""Keys spell a word as the dictionary does."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.wordfeud import expect_draft, square
from tests.games.tables import new_game
from words.lexicon.alphabets import ALPHABETS


def send(page, keys):
    """Keys as a national keyboard sends them. Playwright's own knows only the US layout."""
    browser = page.context.new_cdp_session(page)
    for key in keys.split():
        browser.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key})


@pytest.fixture
def sit(open_page, alice, bob):
    def open_(dictionary, rack):
        game = new_game(alice, bob, dictionary, racks=(rack, "AAEENNT"))
        page = open_page(alice, game.get_absolute_url(), viewport=DESKTOP)
        square(page, "H8").focus()
        return page

    return open_


def test_a_key_that_spells_two_tiles_lays_both_or_neither(sit):
    page = sit("de", "LIESSÄ?")
    send(page, "l i e ß")
    expect_draft(page, "H8=L I8=I J8=E K8=S L8=S")
    send(page, "ẞ")
    expect(page.locator("#refusal")).to_have_text("You have no S, and no blank.")
    expect_draft(page, "H8=L I8=I J8=E K8=S L8=S")

    send(page, "? ß")
    expect(page.get_by_role("dialog")).to_contain_text("That is spelled SS")
    send(page, "Dead u")
    expect_draft(page, "H8=L I8=I J8=E K8=S L8=S M8=ü")


def test_an_accent_may_come_before_with_or_after_its_letter(sit):
    page = sit("sv", "ÄÅÖEAOT")
    send(page, "Dead Shift A a \u030a o \u0308 Dead é")
    expect_draft(page, "H8=Ä I8=Å J8=Ö K8=E")
    send(page, "æ")
    expect(page.locator("#refusal")).to_have_text("This game has no Æ tile.")


def test_the_browser_spells_every_latin_letter_as_the_server_does(open_page, db):
    page = open_page()
    texts = [*map(chr, range(0xC0, 0x180)), *"ẞǻǽﬁ", "a\u0308", "n\u0303", "j\u0301"]
    script = """async (texts) => {
      const editor = document.querySelector('[src*="finder/editor"]').src;
      const { LETTERS, spell } = await import(new URL("../../board/letters.js", editor));
      const hasTiles = (text) => [...text].every((one) => LETTERS.includes(one));
      return texts.map(spell).map((text) => (hasTiles(text) ? text : ""));
    }"""
    for language in ("nl", "sv", "nb", "da", "de", "fr", "es", "pt"):
        page.goto(f"/finder/board/?dictionary={language}")
        expected = ["".join(ALPHABETS[language].spell(text) or ()) for text in texts]
        assert page.evaluate(script, texts) == expected


def test_the_finders_board_takes_ligatures_and_names_a_letter_without_a_tile(open_page, db):
    page = open_page(path="/finder/board/?dictionary=fr", viewport=DESKTOP)
    page.locator("#stage .centre").focus()
    send(page, "c œ u r ø")

    expect(page.locator("#toast")).to_have_text("This game has no Ø tile.")
    assert ".......COEUR..." in page.locator("[name=board]").input_value()
