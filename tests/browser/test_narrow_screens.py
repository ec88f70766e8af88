"""Nothing overflows a screen of 320 pixels, in any language."""

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from games.rules.turns import Resign
from tests.browser.conftest import SMALL_PHONE
from tests.browser.wordfeud import lay
from tests.games.reviewed import reviewed
from tests.games.tables import across, move, new_game, play_out
from tests.puzzles.playing import at, day, play, publish
from tests.wordsite.security.tour import tour
from tests.wordsite.security.world import build_world, client_of, undone

NARROW = {"width": 320, "height": 568}
pytestmark = pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES])

# In the widest font that a browser is likely to fall back on.
_OVERFLOWING = """() => {
  const root = document.documentElement;
  root.style.setProperty("--font", "'DejaVu Sans', Verdana");
  const boxes = "button:not(.tile), .button, .card, .list, .note, .panel, .actions, dialog, nav";
  return [root, ...document.querySelectorAll(boxes)]
    .filter((box) => box.scrollWidth > box.clientWidth + (box !== root))
    .filter((box) => !box.matches(".tabs")) // which scroll by design
    .map((box) => `${location.pathname} ${box.tagName}.${box.className}: `
      + `${box.scrollWidth - box.clientWidth}px, `
      + box.innerText.replace(/\\s+/g, " ").slice(0, 40));
}"""


def overflowing(page):
    return page.evaluate(_OVERFLOWING)


def pages_of(world):
    """Each address of the tour that is a whole page, under the first viewer who gets it."""
    pages = {"alice": ["/"], "bob": [], "visitor": ["/"]}
    for viewer in pages:
        client_of(world, viewer)  # Signs in, where that is not undone.
    for stop in tour(world):
        if stop.url.startswith("/admin/"):
            continue
        for viewer in pages:
            with undone():
                reply = client_of(world, viewer).get(stop.url)
            if reply.status_code == 200 and not reply.streaming and b"<html" in reply.content:
                pages[viewer].append(stop.url)
                break
    return {viewer: list(dict.fromkeys(urls)) for viewer, urls in pages.items()}


def test_every_page(open_page, make_player, time_machine, travel, language):
    time_machine.move_to(at(0), tick=False)
    world = build_world(make_player)
    travel(at(0))
    pages, faults = pages_of(world), []
    assert len(pages["alice"]) > 35
    for viewer, urls in pages.items():
        page = open_page(getattr(world, viewer), locale=language, viewport=NARROW)
        for url in urls:
            page.goto(url)
            faults += overflowing(page)
    assert not faults, "\n".join(faults)


def test_a_bingo_on_the_play_button_and_every_panel_and_dialog(open_page, alice, bob, language):
    game = new_game(alice, bob, racks=("QUARTZY", "ERNILU?"))
    page = open_page(alice, game.get_absolute_url(), locale=language, viewport=NARROW)
    lay(page, across(7, 7, "QUARTZY").placements)
    expect(page.locator("#points")).not_to_be_empty()
    page.locator("#points").evaluate("(points) => points.textContent = 188")
    assert overflowing(page) == []
    for opener in ("#swap", "#pass"):
        page.click(opener)
        assert overflowing(page) == []
        page.keyboard.press("Escape")
    for tab in page.locator("#panel-tabs > button").all():
        tab.click()
        assert overflowing(page) == []


def test_a_review_with_scores_in_the_hundreds(open_page, alice, bob, language):
    game = move(play_out(new_game(alice, bob, seed=143), turns=6), Resign())
    assert min(seat.score for seat in game.pair) > 99
    reviewed(game)
    url = reverse("games:review", args=[game.pk])
    page = open_page(alice, url, locale=language, viewport=NARROW)
    expect(page.locator(".review-turns")).to_be_visible()
    assert not overflowing(page), overflowing(page)


def test_wordif_to_its_end(open_page, alice, travel, language):
    travel(at(0))
    publish(day(0))
    page = open_page(alice, "/wordif/", locale=language, viewport=NARROW)
    for line in ("FANCY", "+N LAZY COZY +O CRAZY +R HEFTY +T", "?H"):
        play(alice, line)
        page.reload()
        assert overflowing(page) == []


def test_a_refusal_of_seven_words_leaves_the_tabs_on_the_screen(open_page, alice, bob, language):
    game = move(new_game(bob, alice, racks=("HEADWAY", "QZXVJKC")), across(7, 4, "HEADWAY"))
    page = open_page(alice, game.get_absolute_url(), locale=language, viewport=SMALL_PHONE)
    lay(page, across(8, 4, "QZXVJKC").placements)
    page.click("#play")
    expect(page.locator("#refusal a").nth(6)).to_be_attached()
    expect(page.locator("#panel-tabs")).to_be_in_viewport(ratio=1)
    page.locator("#refusal a").last.focus()
    expect(page.locator("#refusal a").last).to_be_in_viewport(ratio=0.9)
