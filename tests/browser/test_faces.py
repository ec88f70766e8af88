from playwright.sync_api import expect

from players.rules.photos import MAX_BYTES
from tests.browser.audit import audit
from tests.players.pictures import plain


def test_a_player_chooses_a_photo_and_a_theme(open_page, alice, tmp_path):
    page = open_page(alice, "/settings/profile/", color_scheme="dark")
    photo = tmp_path / "me.jpg"
    photo.write_bytes(bytes(MAX_BYTES + 1))
    page.set_input_files("[name=photo]", photo)
    expect(page.locator("#photo-error")).to_contain_text("15 MB")
    photo.write_bytes(plain())
    page.set_input_files("[name=photo]", photo)
    expect(page.locator(".own-face img")).to_have_js_property("naturalWidth", 256)
    audit(page)

    light, dark = "rgb(247, 243, 234)", "rgb(20, 26, 28)"
    page.goto("/settings/")
    for theme, device, colour in [
        ("Light", "dark", light),
        ("Dark", "light", dark),
        ("Same as my device", "light", light),
        ("Same as my device", "dark", dark),
    ]:
        page.emulate_media(color_scheme=device)
        page.get_by_label(theme, exact=True).check()
        with page.expect_navigation():
            page.get_by_role("button", name="Save").press("Enter")
        expect(page.locator("body")).to_have_css("background-color", colour)
