import re

from playwright.sync_api import expect

from players.models import Player
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.conftest import PASSWORD


def test_signing_up_takes_the_time_zone_from_the_browser(open_page):
    page = open_page(path="/accounts/signup/", viewport=SMALL_PHONE, timezone_id="America/Chicago")
    audit(page)
    page.locator("[name=username]").fill("Ada")
    page.locator("[name=email]").fill("ada@example.org")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("main").get_by_role("button", name=re.compile("sign up", re.I)).click()
    page.locator(".menu-button").click()
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_label("Time zone")).to_have_value("America/Chicago")
    audit(page)

    page.get_by_label("Time zone").select_option("Europe/Oslo")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Your settings are saved.")).to_be_visible()
    assert Player.objects.get(username="Ada").time_zone == "Europe/Oslo"


def test_a_newcomer_is_three_taps_from_a_game_against_the_computer(open_page, db):
    page = open_page(path="/", viewport=SMALL_PHONE)
    page.get_by_role("link", name="Sign up and play").click()
    expect(page.get_by_label("Name")).to_be_focused()
    for label, text in {"Name": "Ada", "E-mail": "ada@example.org", "Password": PASSWORD}.items():
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Beginner").click()
    expect(page.locator("#status")).to_contain_text("Your turn")
