"""The word pages, and letters outside A to Z from the rack to the replay."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from games.rules.layouts import STANDARD
from games.rules.tiles import BLANK, TILE_SETS
from games.rules.turns import Pass, deal
from tests.browser.audit import audit
from tests.browser.conftest import DESKTOP, SMALL_PHONE
from tests.browser.wordfeud import expect_draft, rack_tile, square
from tests.games.tables import across, move, new_game
from words.queries.editions import current_edition, graph_of
from words.shipped import shipped_graph


def opening_with(language, letter):
    """A seed whose first rack holds `letter` and a blank, and a word with `letter` on that rack."""
    words = [word for word in shipped_graph(language).words(longest=3) if letter in word]
    for seed in range(1000):
        rack = Counter(deal(TILE_SETS[language], STANDARD, seed.to_bytes(32)).racks[0])
        if rack[BLANK] and (playable := [word for word in words if Counter(word) <= rack]):
            return seed, playable[0]
    raise AssertionError(f"No opening rack can play {letter}")


def press(page, text):
    """Keys as a national keyboard sends them. Playwright's own knows only the US layout."""
    browser = page.context.new_cdp_session(page)
    for key in text.lower():
        for kind in ("keyDown", "keyUp"):
            browser.send("Input.dispatchKeyEvent", {"type": kind, "key": key})


@pytest.mark.parametrize(
    ("language", "letter"),
    [("sv", "Å"), ("nb", "Ø"), ("pt", "Ç"), ("es", "Ñ"), ("es", "CH"), ("es", "LL"), ("es", "RR")],
)
def test_a_letter_works_on_the_rack_as_a_blank_by_keyboard_and_in_the_replay(
    open_page, alice, bob, language, letter
):
    seed, word = opening_with(language, letter)
    game = new_game(alice, bob, language, seed=seed)
    page = open_page(alice, f"/wordfeud/{game.pk}/", viewport=DESKTOP)
    expect(rack_tile(page, letter)).to_contain_text(letter)

    for choose in ["tap", "keys"]:
        rack_tile(page, BLANK).click()
        square(page, "H8").click()
        if choose == "tap":
            page.locator(f'#blank-dialog [value="{letter}"]').click()
        else:
            expect(page.locator("#blank-dialog")).to_be_visible()
            press(page, letter)
        expect_draft(page, f"H8={letter.lower()}")
        square(page, "H8").press("Escape")
        expect_draft(page, "")

    square(page, "H8").focus()
    press(page, "".join(word))
    page.keyboard.press("Enter")
    expect(page.locator(f'[data-word="{"".join(word)}"]').first).to_be_attached()
    game.refresh_from_db()
    assert [str(tile) for _, tile in sorted(game.state().board.items())] == list(word)

    for _ in range(3):
        game = move(game, Pass())
    page.goto(f"/wordfeud/{game.pk}/replay/?turn=1")
    cell = page.locator("#position tr").nth(7).locator("td").nth(7 + word.index(letter))
    expect(cell).to_contain_text(letter)


def test_a_word_is_checked_suggested_and_accepted(open_page, alice, make_player):
    page = open_page(alice, "/words/", viewport=SMALL_PHONE)
    page.get_by_role("textbox").fill("snorfle")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Not valid in any")).to_be_visible()
    page.get_by_role("link", name="Suggest for English (US)").click()
    audit(page)
    page.get_by_role("button", name="Send to the editors").click()
    expect(page.get_by_text("Waiting")).to_be_visible()
    audit(page)

    admin = open_page(make_player("root", is_staff=True, is_superuser=True), viewport=DESKTOP)
    admin.goto("/admin/words/proposal/")
    admin.locator(".action-select").check()
    admin.locator("[name=action]").select_option("accept")
    admin.get_by_role("button", name="Go").click()
    expect(admin.get_by_text("1 change is accepted")).to_be_visible()
    assert tuple("SNORFLE") in graph_of(current_edition("en-us").pk)

    for path in ["/words/?word=snorfle", "/words/two-letter/"]:
        page.goto(path)
        audit(page)


def test_a_word_on_the_board_shows_its_meaning_and_can_be_reported(open_page, alice, bob):
    game = move(new_game(alice, bob, racks=["GEESEAA", "AAAIIOO"]), across(7, 7, "GEESE"))
    page = open_page(bob, f"/wordfeud/{game.pk}/")
    square(page, "I8").click()
    expect(page.locator("#definitions")).to_contain_text("web-footed")
    page.get_by_role("link", name="Report this word").click()
    page.get_by_role("button", name="Send to the editors").click()
    expect(page.get_by_text("An editor will look at GEESE")).to_be_visible()
    assert page.url.endswith(f"/wordfeud/{game.pk}/")
