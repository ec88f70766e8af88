import re

from django.core import mail
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.conftest import PASSWORD


def test_a_newcomer_corrects_their_address_and_then_changes_it_and_their_name(
    open_page, db, settings
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    page = open_page(path="/accounts/signup/", viewport=SMALL_PHONE)
    for label, text in {"Name": "Ada", "E-mail": "ada@exmaple.org", "Password": PASSWORD}.items():
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("heading", name="Check your e-mail")).to_be_visible()
    audit(page)
    page.get_by_label("E-mail").fill("ada@example.org")
    page.get_by_label("E-mail").press("Enter")
    expect(page.get_by_text("a link to ada@example.org")).to_be_visible()
    page.goto(re.search(r"http\S+", mail.outbox[-1].body)[0])
    page.get_by_role("button", name="Confirm").click()
    page.locator(".menu-button").click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Account").click()

    page.get_by_role("link", name="Name Ada", exact=True).click()
    page.get_by_label("Name").fill("Lovelace")
    audit(page)
    page.get_by_label("Name").press("Enter")
    expect(page.get_by_text("Your name is now Lovelace.")).to_be_visible()

    page.get_by_role("link", name="E-mail").click()
    page.get_by_label("Another address").fill("new@example.org")
    page.get_by_label("Another address").press("Enter")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")
    expect(page.get_by_text("a link to new@example.org")).to_be_visible()
