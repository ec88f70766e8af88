"""No test here touches the mouse."""

import pytest
from playwright.sync_api import expect

from games.rules.turns import Pass
from tests.browser.conftest import DESKTOP
from tests.browser.wordfeud import expect_draft, rack, square
from tests.games.tables import across, move, new_game, stored


@pytest.fixture
def sit(open_page, alice):
    """Opens a game as alice, and tabs to the board."""

    def open_(game):
        page = open_page(alice, game.get_absolute_url(), viewport=DESKTOP)
        tab_to(page, square(page, "H8"))
        return page

    return open_


def tab_to(page, target):
    for _ in range(20):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"Tab does not reach {target}")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def type_letter(page, letter):
    """Press a key that an American keyboard lacks."""
    browser = page.context.new_cdp_session(page)
    browser.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": letter, "text": letter})


def test_a_game_is_played_to_its_end_and_announced(sit, alice, bob):
    game = new_game(alice, bob, racks=("CATSD?", "QI"), bag_size=0)
    page = sit(game)
    said = page.locator("#announcer")

    press(page, "c t Enter")
    expect(said).to_contain_text("CT is not in the English (US) dictionary.")
    press(page, "Backspace a t Enter")
    expect(said).to_contain_text("You played CAT for 6 points.")
    expect(square(page, "K8")).to_be_focused()
    move(game, Pass())
    expect(said).to_contain_text("bob passed. Your turn. Your tiles: S, D, blank.")
    expect(square(page, "K8")).to_be_focused()

    # Down through the A of CAT, with the blank for a missing G.
    press(page, "ArrowLeft ArrowLeft ArrowUp Space")
    expect(said).to_contain_text("Typing down from I7.")
    press(page, "g a d s")
    expect_draft(page, "I10=S I9=D I7=g")
    press(page, "Enter")
    expect(page.get_by_role("heading", name="You won!")).to_be_focused()
    assert stored(game).ending == "went_out"


def test_editing_keys_do_what_one_expects(sit, alice, bob):
    game = move(new_game(bob, alice, racks=("ATEEEEE", "CHORUS?")), across(7, 7, "AT"))
    page = sit(game)
    press(page, "ArrowLeft c s")
    expect_draft(page, "G8=C J8=S")
    press(page, "Backspace Backspace")
    expect_draft(page, "")
    expect(square(page, "G8")).to_be_focused()

    press(page, "End ArrowLeft 2 ? o")
    expect_draft(page, "N8=H O8=o")
    press(page, "r")
    expect(page.locator("#refusal")).to_have_text("There is no free square that way.")
    press(page, "Home z z")
    expect(page.locator("#refusal")).to_have_text("You have no Z, and no blank.")
    press(page, "Escape")
    assert rack(page) == "CHORUS?"

    tab_to(page, page.locator('#rack [data-letter="C"]'))
    press(page, "Shift+ArrowRight Shift+ArrowRight")
    assert rack(page) == "HOCRUS?"
    tab_to(page, page.locator("#swap"))
    press(page, "Enter Space Tab Space Enter")
    expect(page.locator("#status")).to_contain_text("You swapped 2 tiles.")
    assert stored(game).moves.last().tiles == ["H", "O"]
    expect(page.locator("#swap")).to_be_focused()


def test_spanish_tiles_of_two_letters_are_typed_as_two_keys(sit, alice, bob):
    page = sit(new_game(alice, bob, "es", racks=(["CH", "C", "RR", "O", "Ñ", "L", "?"], "AAAAEEE")))
    press(page, "c h o r r l l")
    type_letter(page, "ñ")
    expect_draft(page, "H8=CH J8=RR I8=O L8=Ñ K8=ll")
    press(page, "Escape ? c h")
    expect_draft(page, "H8=ch")
    press(page, "Escape c h")
    type_letter(page, "ó")
    press(page, "r r o Enter")
    expect(page.locator("#status")).to_contain_text("You played CHORRO")


@pytest.mark.parametrize(("dictionary", "letter"), [("sv", "Å"), ("nb", "Ø"), ("pt", "Ç")])
def test_other_letters_are_typed_and_offered_for_the_blank(sit, alice, bob, dictionary, letter):
    page = sit(new_game(alice, bob, dictionary, racks=(f"{letter}?AOCST", "EEEERRN")))
    type_letter(page, letter.lower())
    press(page, "?")
    expect(page.get_by_role("dialog").get_by_role("button", name=letter)).to_be_visible()
    type_letter(page, letter)
    expect_draft(page, f"H8={letter} I8={letter.lower()}")
    expect(page.locator("#preview")).to_contain_text(letter * 2)
