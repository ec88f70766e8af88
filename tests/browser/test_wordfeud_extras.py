"""The game page's note, its sounds and moments, and how readable its board is."""

import re

import pytest
from playwright.sync_api import expect

from games.models import GameNote
from games.rules.turns import Resign
from games.services.notes import save_note
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.browser.line import intercept
from tests.browser.wordfeud import lay, square
from tests.games.tables import across, move, new_game

SPY = """
window.felt = [];
window.tones = 0;
navigator.vibrate = (pattern) => felt.push(pattern);
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };
"""


def test_a_note_outlasts_a_lost_connection_a_reload_and_another_device(open_page, alice, bob):
    game = new_game(alice, bob)
    page = open_page(alice, f"{game.get_absolute_url()}#note", viewport=SMALL_PHONE)
    field, status = page.get_by_label("Your note on this game"), page.locator("#note-status")
    intercept(page, "**/note/", lambda route: route.abort())
    field.press_sequentially("Keep the S")
    expect(status).to_contain_text("Not saved yet")
    audit(page)

    save_note(game.pair[0], "Q is out", writer="laptop", edit=1, seen="")
    page.reload()
    expect(field).to_have_value("Keep the S")
    expect(status).to_contain_text("Not saved yet")
    page.unroute("**/note/")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(status).to_contain_text("Both versions are kept")
    assert GameNote.objects.get().text == field.input_value() == "Q is out\nKeep the S"

    field.fill("Left at once")
    page.goto("/wordfeud/")
    for _ in range(100):
        if GameNote.objects.get().text == "Left at once":
            break
        page.wait_for_timeout(100)
    assert GameNote.objects.get().text == "Left at once"


@pytest.mark.parametrize("lively", [True, False])
def test_a_bingo_and_a_win_are_marked_as_the_player_wants(open_page, alice, bob, lively):
    alice.sound = lively
    alice.save()
    game, fetched = new_game(alice, bob, seed=143), []
    page = open_page(alice, reduced_motion="no-preference" if lively else "reduce")
    page.add_init_script(SPY)
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(game.get_absolute_url())

    lay(page, across(7, 7, "HEADWAY").placements)
    page.click("#play")
    banner = page.locator(".celebrating", has_text="Bingo! +74")
    assert (banner.evaluate("stage => stage.children.length") > 1) == lively
    move(game, Resign())
    page.locator(".celebrating", has_not_text="Bingo").wait_for()
    expect(page.locator("#result-heading")).to_have_text("You won!")

    assert page.evaluate("[tones > 0, felt.length > 0]") == [lively, lively]
    assert any("/sounds." in url for url in fetched) == lively


def _luminance(colour):
    shares = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    linear = [one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


def test_a_small_phone_shows_a_readable_board_and_all_around_it(open_page, alice, bob):
    game = move(new_game(alice, bob, racks=("CATSDOG", "ERNILU?")), across(7, 7, "CAT"))
    game = move(game, across(6, 9, "IN"))
    page = open_page(alice, game.get_absolute_url(), viewport=SMALL_PHONE)

    def style(locator, name):
        return locator.evaluate("(one, name) => getComputedStyle(one)[name]", name)

    for part in ("#balance", "#next-game", "#panel-tabs", ".board-columns", ".board-rows"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    tile = square(page, "H8").locator(".tile")
    assert float(style(tile.locator("sub"), "fontSize").removesuffix("px")) >= 9
    for kind in ("td:not([class])", ".dl", ".tl", ".dw", ".tw"):
        ground = style(page.locator(f"#board {kind}").first, "backgroundColor")
        assert _luminance(style(tile, "backgroundColor")) / _luminance(ground) >= 3
