"""A restore, as the people at their screens meet it."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.wordfeud import expect_draft, lay
from tests.conftest import PASSWORD
from tests.games.tables import across, new_game
from wordsite.backups.lock import restoring


@pytest.fixture
def phone(open_page):
    """Opens a page whose console may complain of a 503, as `open_page`'s own may not."""

    def open_(player, path):
        page = open_page(player).context.new_page()
        page.goto(path)
        return page

    return open_


def test_a_draft_outlasts_a_restore(phone, alice, bob):
    game = new_game(alice, bob, racks=("CATEEEE", "QZINRS?"))
    page = phone(alice, game.get_absolute_url())
    lay(page, across(7, 7, "CAT").placements)
    draft = page.locator("#draft").input_value()
    with restoring():
        page.click("#play")
        expect(page.locator("#toast")).to_contain_text("being restored")
    expect_draft(page, draft)
    page.click("#play")
    expect(page.locator("#status")).to_contain_text("CAT")


def test_a_page_comes_back_by_itself(phone, alice):
    with restoring():
        page = phone(alice, "/wordfeud/")
        expect(page.get_by_text("being restored")).to_be_visible()
        audit(page)
    expect(page.get_by_role("heading", name="Back soon")).to_be_hidden()
    assert page.url.endswith("/wordfeud/")


def test_a_form_is_sent_again_as_it_was_filled_in(phone, alice):
    page = phone(None, "/accounts/login/?next=/settings/")
    page.fill("[name=login]", "alice")
    page.fill("[name=password]", PASSWORD)
    with restoring():
        page.press("[name=password]", "Enter")
        expect(page.get_by_text("sends your form again")).to_be_visible()
    page.get_by_role("button", name="Try again").click()
    page.wait_for_url(lambda url: "/login/" not in url)
    assert page.url.endswith("/settings/")
