import re

from playwright.sync_api import expect

from players.models import Player
from tests.browser.audit import audit
from tests.conftest import PASSWORD


def test_signing_up_takes_the_time_zone_from_the_browser(open_page):
    page = open_page(path="/accounts/signup/", timezone_id="America/Chicago")
    audit(page)
    page.locator("[name=username]").fill("Ada")
    page.locator("[name=email]").fill("ada@example.org")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("main").get_by_role("button", name=re.compile("sign up", re.I)).click()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_label("Time zone")).to_have_value("America/Chicago")
    audit(page)

    page.get_by_label("Time zone").select_option("Europe/Oslo")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Your settings are saved.")).to_be_visible()
    assert Player.objects.get(username="Ada").time_zone == "Europe/Oslo"
