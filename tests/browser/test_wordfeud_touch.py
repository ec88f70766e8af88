import pytest
from playwright.sync_api import expect

from tests.browser.conftest import SMALL_PHONE
from tests.browser.wordfeud import Fingers, expect_draft, middle, rack, rack_tile, square
from tests.games.tables import new_game, stored

TOUCH = {"viewport": SMALL_PHONE, "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}


@pytest.fixture
def game(alice, bob):
    return new_game(alice, bob, racks=("CATSDO?", "ERNILUG"))


@pytest.fixture
def page(open_page, game, alice):
    return open_page(alice, game.get_absolute_url(), **TOUCH)


def fits_without_scrolling(page):
    return page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [360, 640]


def test_a_word_is_played_by_dragging_on_a_small_phone(page, game):
    fingers, slots = Fingers(page), page.locator("#rack li")
    assert fits_without_scrolling(page)
    assert square(page, "H8").bounding_box()["width"] >= 24

    fingers.drag(rack_tile(page, "C"), slots.nth(3))
    assert rack(page) == "ATSCDO?"
    for letter, name in (("A", "I8"), ("T", "J8"), ("S", "B2"), ("C", "G3")):
        fingers.drag(rack_tile(page, letter), square(page, name))
    expect_draft(page, "I8=A J8=T B2=S G3=C")
    fingers.drag(square(page, "B2"), slots.nth(6))
    assert rack(page) == "DO?S"
    fingers.drag(square(page, "G3"), square(page, "H8"))
    expect(page.locator("#preview")).to_contain_text("CAT 6")

    page.reload()
    assert rack(page) == "DO?S"
    expect(page.locator("#points")).to_have_text("6")
    page.tap("#play")
    expect(page.locator("#status")).to_contain_text("You played CAT for 6 points.")
    assert rack(page).startswith("DO?S")
    assert stored(game).pair[0].score == 6
    assert fits_without_scrolling(page)


def test_dragging_a_drafted_tile_does_not_scroll_the_page(page):
    page.set_viewport_size({"width": 360, "height": 480})
    assert page.evaluate("document.body.scrollHeight > innerHeight")
    rack_tile(page, "C").tap()
    square(page, "H12").tap()
    page.evaluate("scrollTo(0, 0)")
    Fingers(page).drag(square(page, "H12"), square(page, "H2"))
    expect_draft(page, "H2=C")
    assert page.evaluate("scrollY") == 0


def test_tiles_are_placed_and_moved_by_taps_alone(page):
    for target in (
        rack_tile(page, "C"),
        square(page, "A1"),
        square(page, "A1"),
        square(page, "H8"),
    ):
        target.tap()
    expect_draft(page, "H8=C")
    # A tapped square takes each tile that is tapped after it.
    for target in (square(page, "I8"), rack_tile(page, "A"), rack_tile(page, "T")):
        target.tap()
    expect_draft(page, "H8=C I8=A J8=T")
    square(page, "J8").tap()
    page.locator("#rack li").first.tap()
    page.tap("#recall")
    assert rack(page) == "TCASDO?"
    page.tap("#shuffle")
    assert rack(page) != "TCASDO?"
    assert sorted(rack(page)) == sorted("TCASDO?")


def test_a_recalled_blank_is_a_plain_blank_again(page):
    Fingers(page).drag(rack_tile(page, "?"), square(page, "H8"))
    page.get_by_role("button", name="E", exact=True).tap()
    expect(square(page, "H8")).to_have_accessible_name(
        "H8, centre, blank as E, 0 points, not played yet"
    )
    page.tap("#recall")
    expect(rack_tile(page, "?")).to_have_accessible_name("blank, 0 points")
    expect(square(page, "H8")).to_have_accessible_name("H8, centre")
    rack_tile(page, "?").tap()
    square(page, "H8").tap()
    page.get_by_role("button", name="Cancel").tap()
    assert rack(page) == "CATSDO?"


def test_the_first_tap_after_a_quick_drag_counts(page):
    fingers = Fingers(page)
    for _ in range(8):  # Not every drag is quick enough to end in a fling.
        fingers.drag(rack_tile(page, "?"), square(page, "H8"))
        page.get_by_role("button", name="E", exact=True).tap()
        expect_draft(page, "H8=e")
        page.tap("#recall")
        expect_draft(page, "")


def test_the_board_zooms_by_button_and_pinch_and_takes_tiles_while_zoomed(page):
    def width():
        return square(page, "H8").bounding_box()["width"]

    fingers = Fingers(page)
    page.get_by_role("button", name="Zoom").tap()
    assert width() > 44
    fingers.drag(rack_tile(page, "C"), square(page, "I9"))
    expect_draft(page, "I9=C")
    assert fits_without_scrolling(page)
    # A tile held at the edge slides the rest of the board into view.
    fingers.slide((middle(square(page, "I9")), (352, 250)), lift=False)
    expect(square(page, "O9")).to_be_in_viewport()
    fingers.lift()
    page.get_by_role("button", name="Zoom").tap()
    assert width() == 24

    x, y = middle(square(page, "H5"))
    fingers.slide(((x - 40, y), (x - 80, y)), ((x + 40, y), (x + 80, y)))
    expect(page.locator("#zoom")).to_have_attribute("aria-pressed", "true")
    assert width() > 36
    assert page.evaluate("visualViewport.scale") == 1


def test_a_double_tap_zooms_in_on_its_square(page):
    x, y = middle(square(page, "C3"))
    Fingers(page).double_tap(x, y)
    expect(page.locator("#zoom")).to_have_attribute("aria-pressed", "true")
    assert middle(square(page, "C3")) == pytest.approx((x, y), abs=3)
