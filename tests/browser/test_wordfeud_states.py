"""Each state of the game page and the pages around it, under axe in both themes."""

from datetime import timedelta

from playwright.sync_api import expect

from games.rules.turns import Pass, Resign
from games.services.turns import act
from tests.browser.audit import audit
from tests.browser.conftest import DESKTOP, SMALL_PHONE
from tests.browser.wordfeud import lay, rack, square
from tests.games.tables import across, move, new_game, play_out, stored


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_drafting_refusals_dialogs_and_the_end(open_page, alice, bob):
    game = new_game(bob, alice, racks=("CATEEEE", "QZINRS?"), check_words=True)
    game = move(game, across(7, 7, "CAT"))
    page = open_page(alice, game.get_absolute_url(), viewport=SMALL_PHONE)
    lay(page, across(8, 9, "Iz").placements)
    expect(page.locator("#preview")).to_contain_text("✗ IZ")
    square(page, "H8").click()
    expect(page.locator("#definitions")).to_contain_text("feline")
    audit(page)
    page.keyboard.press("Escape")
    page.click("#play")
    expect(page.get_by_role("link", name="Suggest IZ")).to_be_visible()
    audit(page)

    page.click("#recall")
    square(page, "A1").click()
    page.keyboard.press("?")
    audit(page)
    page.keyboard.press("Escape")
    page.click("#swap")
    audit(page)
    button(page, "Cancel").click()
    move(move(game, Pass()), Pass())
    expect(page.locator("#status")).to_contain_text("bob passed.")
    page.click("#pass")
    expect(page.get_by_role("dialog")).to_contain_text("it ends the game")
    audit(page)
    page.get_by_role("dialog").get_by_role("button", name="Pass").click()
    expect(page.locator("#result")).to_contain_text("Three passes in a row")
    audit(page)


def test_the_panels_a_day_more_the_rules_and_resigning(open_page, alice, bob):
    game = move(new_game(alice, bob, racks=("CATSDOG", "ERNILU?")), across(7, 7, "CAT"))
    page = open_page(alice, game.get_absolute_url(), viewport=SMALL_PHONE)
    lay(page, across(7, 10, "S").placements)
    left = rack(page)
    button(page, "Moves").click()
    button(page, "CAT").click()
    expect(page.locator("#definitions")).to_contain_text("feline")
    button(page, "Close").click()
    audit(page)
    button(page, "Tiles").click()
    audit(page)
    button(page, "More").click()
    button(page, "Give a day more").click()
    expect(page.locator("#scores")).to_contain_text("3 days left")
    expect(button(page, "Give a day more")).to_be_focused()
    assert stored(game).deadline == game.deadline + timedelta(days=1)
    audit(page)

    page.locator("#panel-more").get_by_role("link", name="Rules").click()
    page.wait_for_url("**/rules/*")
    audit(page)
    page.get_by_role("link", name="Back to your game").first.click()
    expect(page.locator(".drafted")).to_have_count(1)
    assert rack(page) == left
    page.set_viewport_size(DESKTOP)
    button(page, "More").click()
    button(page, "Resign").click()
    assert not stored(game).is_over
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("#result")).to_contain_text("alice resigned.")
    audit(page)


def test_a_shared_replay_is_stepped_through_by_a_visitor(open_page, alice, bob):
    game = act(play_out(new_game(alice, bob, seed=3), turns=2).pk, bob, Resign())
    page = open_page(alice, f"{game.get_absolute_url()}replay/?turn=2", viewport=SMALL_PHONE)
    button(page, "Make a link").click()
    link = page.get_by_label("Link to the replay").input_value()
    audit(page)

    page = open_page(path=link, viewport=SMALL_PHONE)
    page.get_by_role("link", name="Next turn").click()
    expect(page.locator("#announcer")).to_contain_text("alice played REVUIST")
    expect(page.get_by_role("link", name="Next turn")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#moves [aria-current]")).to_contain_text("FUMING")
    assert page.url == f"{link}?turn=2"
    page.locator(".board .marked").last.click()
    expect(page.locator("#definitions h2")).to_have_text("FUMING")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Check the draws").click()
    expect(page.locator("#seed")).to_have_text(bytes(game.seed).hex())
    audit(page)
