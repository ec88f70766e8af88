"""From the offer of the example to a group's table."""

from playwright.sync_api import expect

from players.services.groups import create_group, join_group
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.browser.test_wordif import fits_the_screen
from tests.browser.wordif import part, play_by_typing
from tests.puzzles.notation import SMALL_WIN, WIN
from tests.puzzles.playing import MONDAY, at, play, publish


def test_a_newcomer_learns_shares_with_a_group_and_sees_it_play(open_page, alice, bob, travel):
    travel(at(0))
    publish(MONDAY)
    page = open_page(alice, "/wordif/", viewport=SMALL_PHONE, reduced_motion="reduce")
    audit(page)
    page.get_by_role("button", name="Skip").click()
    page.reload()
    expect(part(page, "offer")).to_have_count(0)

    page.get_by_role("link", name="Rules").first.click()
    page.get_by_role("link", name="Try an example").click()
    page.wait_for_url("**/example/")  # and for its scripts
    for _letter in "CROWN":
        page.locator("[data-next]").click()
    part(page, "submit").click()
    expect(page.get_by_text("Step 2 of 3")).to_be_visible()
    play_by_typing(page, "+O")
    assert fits_the_screen(page)
    audit(page)
    play_by_typing(page, "THINK +N")

    group = create_group(alice, 'The "Smiths" <3')
    play(alice, SMALL_WIN)
    page.get_by_role("link", name="Play today’s puzzle").click()
    page.wait_for_url("**/wordif/")
    text = page.locator("#wordif-share")
    assert group.token not in text.input_value()
    page.get_by_label("Add a group’s link").select_option(index=1)
    page.reload()
    line = text.input_value().splitlines()[-1]
    assert line.startswith('Join the table of The "Smiths" <3: http://')
    assert line.endswith(f"/groups/join/{group.token}/")

    join_group(bob, group)
    page.goto(f"/leaderboard/?group={group.pk}")
    play(bob, WIN)
    expect(page.locator(".wordif-table li").first).to_contain_text("1,640")
