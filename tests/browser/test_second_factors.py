import time

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.conftest import PASSWORD


def sign_in(page):
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill("alice")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")


def open_after_password(page, path):
    page.goto(path)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(path)


def sign_out(page):
    page.locator(".menu-button").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("banner").get_by_role("link", name="Sign in")).to_be_visible()


def expect_signed_in(page):
    expect(page.locator(".menu-title")).to_have_text("alice")


def test_a_passkey_signs_in_without_a_password(open_page, alice):
    page = open_page(alice, viewport=SMALL_PHONE)
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    abilities = dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], True)
    options = {"protocol": "ctap2", "transport": "internal"} | abilities
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
    open_after_password(page, "/accounts/2fa/webauthn/add/")
    audit(page)
    page.locator("#mfa_webauthn_add").click()
    page.wait_for_url("**/recovery-codes/")
    audit(page)

    sign_out(page)
    page.goto("/accounts/login/")
    page.get_by_role("button", name="Sign in with a passkey").click()
    expect_signed_in(page)

    sign_out(page)
    sign_in(page)
    page.wait_for_url("**/2fa/authenticate/")
    page.get_by_role("button", name="Sign in with a passkey").click()
    expect_signed_in(page)

    page.goto("/accounts/2fa/")
    page.get_by_role("link", name="See my passkeys").click()
    audit(page)
    page.get_by_role("link", name="Remove").click()
    audit(page)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Confirm").click()
    page.wait_for_url("**/remove/")
    audit(page)
    page.get_by_role("button", name="Remove").click()
    page.wait_for_url("**/2fa/webauthn/")
    assert not alice.authenticator_set.exists()


def test_with_an_authenticator_app_the_password_alone_is_not_enough(open_page, alice):
    page = open_page(alice, viewport=SMALL_PHONE)
    open_after_password(page, "/accounts/2fa/totp/activate/")
    audit(page)
    secret = page.locator("#authenticator_secret").input_value()

    def enter_code(offset=0):
        code = hotp_value(secret, int(time.time()) // 30 + offset)
        page.locator("[name=code]").fill(format_hotp_value(code))
        page.keyboard.press("Enter")

    enter_code()
    page.wait_for_url("**/recovery-codes/")
    sign_out(page)
    sign_in(page)
    page.wait_for_url("**/2fa/authenticate/")
    audit(page)
    enter_code(offset=-100)
    expect(page.get_by_text("Incorrect code")).to_be_visible()
    enter_code()
    expect_signed_in(page)
