"""A doubled tap or key neither spends the token nor gives the answer away."""

import pytest
from playwright.sync_api import expect

from puzzles.models import AttemptStep
from tests.browser.conftest import SMALL_PHONE
from tests.browser.test_second_tap import freeze
from tests.browser.wordif import part, tile, wait_for_step
from tests.puzzles.playing import MONDAY, at, play, publish


@pytest.fixture
def page(open_page, alice, travel):
    """After a miss, with the token picked up."""
    travel(at(0))
    publish(MONDAY)
    play(alice, "LAZY")
    page = open_page(
        alice, "/wordif/", viewport=SMALL_PHONE, has_touch=True, reduced_motion="reduce"
    )
    part(page, "token").tap()
    return page


def overlap(one, other):
    """A point in both boxes, if there is one."""
    point = []
    for start, size in (("x", "width"), ("y", "height")):
        low = max(one[start], other[start])
        high = min(one[start] + one[size], other[start] + other[size])
        if high - low < 4:
            return None
        point.append((low + high) / 2)
    return point


def steps_taken(page):
    expect(page.locator("body.busy")).to_have_count(0)
    return list(AttemptStep.objects.values_list("do", flat=True))


def test_a_second_tap_on_use_token_does_not_land_on_the_screen_after(page):
    tile(page, "K").tap()
    use = part(page, "guess").bounding_box()
    place = (use["x"] + use["width"] / 3, use["y"] + use["height"] / 2)
    part(page, "guess").tap(trial=True)
    freeze(page)
    page.touchscreen.tap(*place)
    wait_for_step(page, 2)
    under = "([x, y]) => document.elementsFromPoint(x, y).map((it) => it.dataset.part)"
    assert "reveal" in page.evaluate(under, place)
    page.touchscreen.tap(*place)
    assert steps_taken(page) == ["word", "guess"]


def test_a_second_tap_on_a_tile_does_not_use_the_token(page):
    tile(page, "K").tap()
    use = part(page, "guess").bounding_box()
    page.keyboard.press("Escape")
    places = (overlap(use, each.bounding_box()) for each in page.locator(".wordif-tile").all())
    place = next(filter(None, places))
    freeze(page)
    page.touchscreen.tap(*place)
    expect(page.get_by_role("dialog")).to_be_visible()
    page.touchscreen.tap(*place)
    assert steps_taken(page) == ["word"]


def test_a_second_enter_on_use_token_reveals_nothing(page):
    page.keyboard.type("k")
    part(page, "guess").press("Enter")
    expect(part(page, "outcome")).to_be_focused()
    page.keyboard.press("Enter")
    assert steps_taken(page) == ["word", "guess"]
