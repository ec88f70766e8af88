"""A review and a replay show what their address says, after Back and after a reload."""

from playwright.sync_api import expect

from tests.games.reviewed import missed_bingo_game, reviewed


def link(page, name):
    return page.get_by_role("link", name=name)


def test_a_review_keeps_its_turn_and_choice(open_page, alice, bob):
    game = missed_bingo_game(alice, bob)
    reviewed(game)
    page = open_page(alice, f"{game.get_absolute_url()}review/")
    page.locator("#to-turn-3").click()
    expect(page.locator("#turn-heading")).to_have_text("Turn 3: alice")
    page.locator("#choice-2").click()
    expect(page.locator("#choice-2")).to_have_attribute("aria-current", "true")

    link(page, "Try this position again").click()
    expect(page.locator("h1")).to_have_text("Try turn 3 again")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("#turn-heading")).to_have_text("Turn 3: alice")
        expect(page.locator("#choice-2")).to_have_attribute("aria-current", "true")


def test_a_replay_keeps_its_position_while_it_is_shared(open_page, alice, bob):
    def expect_turn(number):
        expect(page.locator("#position")).to_have_attribute("data-turn", str(number))

    page = open_page(alice, f"{missed_bingo_game(alice, bob).get_absolute_url()}replay/")
    link(page, "3. alice").click()
    expect_turn(3)
    page.get_by_role("button", name="Make a link").click()
    shared = page.get_by_label("Link to the replay").input_value()
    expect_turn(3)

    page = open_page(path=shared)
    link(page, "Next turn").click()
    expect_turn(1)
    link(page, "Check the draws").click()
    expect(page.locator("#seed")).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect_turn(1)
