from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.conftest import DESKTOP, SMALL_PHONE


def square(page, name):
    return page.locator(f'#stage td:is([aria-label="{name}"], [aria-label^="{name},"])')


def test_a_guest_searches_letters_and_keeps_the_address(open_page, db):
    page = open_page(path="/finder/", viewport=SMALL_PHONE)
    page.get_by_label("Your letters").fill("qui?")
    page.get_by_text("Board letters, pattern and length").click()
    page.get_by_label("Board letters").fill("z")
    page.keyboard.press("Enter")

    expect(page.locator(".found-words li").first).to_contain_text("QUIZ")
    page.reload()
    expect(page.locator(".found-words li").first).to_contain_text("23")
    audit(page)
    for name in ("Guide", "Strategy"):
        page.get_by_role("link", name=name, exact=True).click()
        audit(page)


def test_a_board_is_set_up_by_touch_with_a_bonus_of_my_own(open_page, db):
    page = open_page(path="/finder/board/", viewport=SMALL_PHONE, has_touch=True)
    square(page, "H8").tap()
    page.get_by_role("button", name="Blank").tap()
    for letter in "CAT":
        page.locator(f'.keys [value="{letter}"]').tap()
    expect(square(page, "H8")).to_have_attribute("aria-label", "H8, blank as C, 0 points")
    page.get_by_text("My own bonus squares").tap()
    page.get_by_role("button", name="triple word").tap()
    square(page, "K8").tap()
    audit(page)
    page.get_by_label("Your letters").fill("s")
    page.get_by_role("button", name="Find the best plays").tap()

    plays = page.locator(".best-plays a")
    expect(plays.first).to_contain_text("9 points")
    expect(square(page, "K8")).to_have_class("marked")
    plays.filter(has_text="SCAT").tap()
    expect(square(page, "G8")).to_have_class("marked")
    expect(plays.filter(has_text="SCAT")).to_have_attribute("aria-current", "true")
    audit(page)

    square(page, "A1").tap()
    expect(page.locator("#stage .tile")).to_have_count(3)
    expect(plays).to_have_count(0)


def test_a_spanish_board_is_typed_downwards(open_page, db):
    page = open_page(path="/finder/board/", viewport=DESKTOP)
    with page.expect_navigation():
        page.get_by_label("Dictionary").select_option("es")
    square(page, "H8").focus()
    for key in ["Space", *"ochx", "Backspace", "o"]:
        page.keyboard.press(key)
    page.get_by_label("Your letters").fill("s")
    page.keyboard.press("Enter")

    expect(page.locator(".best-plays a", has_text="OCHOS")).to_contain_text("H8 down")
