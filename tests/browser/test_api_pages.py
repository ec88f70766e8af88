import re

from playwright.sync_api import expect

from tests.api.clients import Program
from tests.browser.audit import audit
from tests.conftest import PASSWORD


def test_a_token_is_made_used_and_revoked_and_the_reference_read(open_page, alice):
    page = open_page(alice, "/settings/account/", viewport={"width": 320, "height": 640})
    page.get_by_role("link", name="API tokens").click()
    page.get_by_role("link", name="New token").click()
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("What is it for?").fill("W" * 40)
    page.get_by_label("Read and play").check()
    audit(page)
    page.get_by_role("button", name="Make the token").click()
    program = Program(secret=page.locator("#secret").input_value())
    audit(page)
    assert program.read("/me")["scopes"] == ["read", "play"]

    page.get_by_role("link", name="API tokens").click()
    expect(page.get_by_text("Last used on")).to_be_visible()
    audit(page)
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("That token no longer works.")).to_be_visible()
    assert program.get("/me").status_code == 401

    page.get_by_role("link", name="API reference").click()
    expect(page.locator("#play")).to_contain_text("/games/{game_id}/play")
    audit(page)
    html = page.content()
    assert set(re.findall(r'href="#([\w-]+)"', html)) <= set(re.findall(r' id="([\w-]+)"', html))
