"""The game page with an opponent at the other end, and a network in between."""

import pytest
from playwright.sync_api import expect

from games.rules.turns import Pass, Play
from tests.browser.conftest import DESKTOP
from tests.browser.line import Line, intercept
from tests.browser.wordfeud import Fingers, expect_draft, lay, rack, rack_tile, square
from tests.games.tables import across, best_action, move, new_game, stored

CAT = across(7, 7, "CAT")


@pytest.fixture
def game(alice, bob):
    return new_game(alice, bob, racks=("CATSDOG", "ERNILU?"))


def click_through(page, placements):
    """Lay tiles and press Play. Clicks by position spare Playwright's waits, 200 times a game."""
    board, slots = (page.locator(part).bounding_box() for part in ("#board table", "#rack"))
    letters, pitch = list(rack(page)), board["width"] / 15
    for (row, column), tile in placements:
        slot = letters.index(tile.on_rack)
        letters[slot] = None
        page.mouse.click(slots["x"] + (slot + 0.5) * slots["width"] / 7, slots["y"] + 20)
        page.mouse.click(board["x"] + (column + 0.5) * pitch, board["y"] + (row + 0.5) * pitch)
        if tile.blank:
            page.keyboard.press(tile.letter)
    page.keyboard.press("Enter")


def test_two_accounts_play_to_the_last_tile(open_page, alice, bob):
    game = new_game(alice, bob, seed=3)
    pages = [
        open_page(one, game.get_absolute_url(), reduced_motion="reduce") for one in (alice, bob)
    ]
    while not game.is_over:
        page, action = pages[game.to_move], best_action(game)
        expect(page.locator("#moves li")).to_have_count(game.step)
        assert isinstance(action, Play)
        click_through(page, action.placements)
        expect(page.locator("#moves li")).to_have_count(game.step + 1)
        game = stored(game)

    assert (game.ending, game.winner, game.bag) == ("went_out", 0, [])
    for page, heading in zip(pages, ("You won!", "alice won"), strict=True):
        expect(page.locator("#result h2")).to_have_text(heading)
        expect(page.locator("#result")).to_contain_text("alice played their last tile.")
        expect(page.locator("#result tbody td b")).to_have_text([str(s.score) for s in game.pair])
        expect(page.locator("#board .tile")).to_have_count(len(game.board))
        expect(page.locator("#play")).to_be_hidden()


def test_the_opponents_move_keeps_my_draft_unless_it_takes_a_square(open_page, game, bob):
    page = open_page(bob, f"{game.get_absolute_url()}#chat", viewport=DESKTOP)
    lay(page, across(8, 9, "IN").placements)
    page.click("#play", force=True)
    expect(page.locator("#refusal")).to_have_text("It is not your turn.")
    message = page.get_by_placeholder("Message")
    message.fill("Good lu")
    move(game, CAT)
    expect(page.locator("#preview")).to_contain_text("TI")
    expect(message).to_have_value("Good lu")
    expect(message).to_be_focused()
    expect_draft(page, "K9=N J9=I")

    move(game, Pass())
    expect(page.locator("#status")).to_contain_text("You passed.")
    lay(page, across(7, 10, "e").placements)
    move(game, across(7, 10, "S"))
    expect(page.locator("#refusal")).to_contain_text("your tiles are back on your rack")
    assert rack(page) == "ERNILU?"
    expect(rack_tile(page, "?")).to_have_accessible_name("blank, 0 points")
    expect(page.locator(".drafted")).to_have_count(0)


def test_a_tile_in_mid_air_outlasts_the_opponents_move(open_page, game, bob):
    page = open_page(bob, game.get_absolute_url(), has_touch=True)
    fingers = Fingers(page)
    fingers.drag(rack_tile(page, "I"), square(page, "J9"), lift=False)
    move(game, CAT)
    expect(page.locator("#status")).to_contain_text("alice played CAT")
    fingers.lift()
    expect_draft(page, "J9=I")


def test_pressing_play_twice_on_a_slow_line_uses_one_turn(open_page, game, alice):
    page = open_page(alice, game.get_absolute_url(), viewport=DESKTOP)
    intercept(page, "**/draft/", lambda route: None)  # never answered, and tiles must not wait
    line = Line(page, "**/play/")
    line.hold_request()
    for letter, name in zip("CAT", ("H8", "I8", "J8"), strict=True):
        rack_tile(page, letter).drag_to(square(page, name))
    page.dblclick("#play")
    expect(page.locator("body.busy")).to_be_attached()
    page.click("#play")
    line.release()
    expect(page.locator("#status")).to_contain_text("You played CAT")
    expect(page.locator("#moves li")).to_have_count(1)
    assert (len(line.requests), stored(game).step) == (1, 1)


def test_a_failed_request_says_so_keeps_the_draft_and_can_be_retried(open_page, game, alice):
    page = open_page(alice, game.get_absolute_url())
    intercept(page, "**/changes/*", lambda route: route.fulfill(status=204))
    lay(page, CAT.placements)
    line = Line(page, "**/play/")
    for fail in (line.drop_request, line.drop_reply):
        fail()
        with page.expect_event("requestfailed"):
            page.click("#play")
        expect(page.locator("#toast")).to_contain_text("could not be reached")
        expect_draft(page, "H8=C I8=A J8=T")
    page.click("#play")
    expect(page.locator("#board .marked")).to_have_count(3)
    expect_draft(page, "")
    assert stored(game).step == 1


def test_signing_out_leaves_no_rack_in_the_browser(open_page, alice, game):
    page = open_page(alice, game.get_absolute_url())
    lay(page, CAT.placements)
    assert page.evaluate("localStorage.length") == 1
    page.locator(".menu-button").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    assert page.evaluate("localStorage.length") == 0
