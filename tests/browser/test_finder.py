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


def set_up(open_page, word):
    page = open_page(path="/finder/board/", viewport=SMALL_PHONE)
    square(page, "H8").click()
    page.keyboard.type(word)
    return page


def test_a_board_outlasts_a_reload_back_and_the_other_tabs(open_page, db):
    page = set_up(open_page, "water")
    tiles, letters = page.locator("#stage .tile"), page.get_by_role("textbox", name="Your letters")
    letters.fill("s")
    page.reload()
    expect(tiles).to_have_count(5)
    page.get_by_role("link", name="Guide", exact=True).click()
    page.go_back()
    expect(tiles).to_have_count(5)
    for name in ("Strategy", "Board"):
        page.get_by_role("link", name=name, exact=True).click()
    expect(tiles).to_have_count(5)
    expect(letters).to_have_value("s")

    for _ in range(2):
        page.get_by_role("button", name="Find the best plays").click()
        expect(page.locator(".best-plays")).to_contain_text("WATERS")
        square(page, "A1").click()
        expect(page.locator(".best-plays")).to_have_count(0)
    page.get_by_role("button", name="Find the best plays").click()
    page.locator(".best-plays a").nth(1).click()
    expect(page.locator(".best-plays a").nth(1)).to_have_attribute("aria-current", "true")
    page.reload()
    expect(page.locator(".best-plays a").nth(1)).to_have_attribute("aria-current", "true")


def test_a_board_outlasts_another_dictionary_and_a_slip_in_its_text(open_page, db):
    page = set_up(open_page, "water")
    tiles, flagged = page.locator("#stage .tile"), page.locator("#stage [aria-invalid]")
    page.get_by_label("Dictionary").select_option("sv")
    expect(page.get_by_text("“W” on H8 is not a tile")).to_be_in_viewport(ratio=1)
    expect(flagged).to_have_text("W")
    expect(tiles).to_have_count(5)
    audit(page)
    page.go_back()
    expect(page.get_by_label("Dictionary")).to_have_value("en-us")
    expect(tiles).to_have_count(5)
    page.go_forward()
    square(page, "H8").click()
    page.keyboard.type("v")
    expect(flagged).to_have_count(0)
    expect(page.get_by_text("is not a tile")).to_be_hidden()

    text = page.locator("[name=board]")
    text.fill(text.input_value().replace("VATER", "VATER."))
    text.blur()
    expect(page.get_by_text("row 8 has 16")).to_be_in_viewport(ratio=1)
    expect(tiles).to_have_count(5)


def test_errors_and_readings_are_in_view_and_tabs_keep_the_dictionary(open_page, db):
    page = open_page(path="/finder/", viewport=SMALL_PHONE)
    page.get_by_label("Dictionary").select_option("es")
    for name in ("Guide", "Letters"):
        page.get_by_role("link", name=name, exact=True).click()
    page.get_by_label("Your letters").fill("aorrste")
    page.get_by_text("Board letters, pattern and length").click()
    page.get_by_label("Ends with").fill("w")
    page.keyboard.press("Enter")
    expect(page.get_by_text("no tile “w”")).to_be_in_viewport(ratio=1)
    audit(page)

    page.get_by_label("Ends with").fill("")
    page.keyboard.press("Enter")
    expect(page.locator(".found-words")).to_contain_text("ARRESTO")
    expect(page.get_by_role("link", name="Read RR as two tiles")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Read RR as two tiles").click()
    expect(page.get_by_label("Your letters")).to_have_value("AOR RSTE")


def test_the_checker_shows_its_address_after_back(open_page, db):
    page = open_page(path="/words/?word=kaas&dictionary=nl", viewport=SMALL_PHONE)
    page.get_by_label("Dictionary", exact=True).select_option("sv")
    page.get_by_role("textbox").fill("ost")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_have_text("Valid in Swedish")

    page.go_back()

    expect(page.get_by_role("textbox")).to_have_value("kaas")
    expect(page.get_by_label("Dictionary", exact=True)).to_have_value("nl")
