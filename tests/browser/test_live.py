"""The stream as pages use it. Polling is switched off in effect, unless a test is about it."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.turns import Resign
from games.services.rematches import rematch
from players.services import friends
from tests.browser.line import Line
from tests.games.tables import move, new_game
from tests.processes.site import free_port
from tests.streaming import streaming_server

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def page(open_page, settings, alice):
    """Alice's browser, not yet on any page of a server that streams."""
    settings.LIVE_POLL_MS = 600_000
    with streaming_server() as url:
        page = open_page(alice, base_url=url)
        yield page
        page.close()


def is_stream(request):
    return "/live/stream" in request.url


def open_friends(page):
    with page.expect_response(is_stream):
        page.goto("/friends/")


def expect_request_from(page, player):
    expect(page.get_by_role("region", name="Friend requests")).to_contain_text(player.name)


def test_header_and_title_follow_the_stream(page, alice, bob):
    open_friends(page)
    friends.send_request(bob, alice)
    expect(page.locator(".menu-button")).to_have_accessible_name("Menu Friend requests: 1")
    new_game(alice, bob)
    expect(page).to_have_title(re.compile(r"^\(1\) Friends"))


def test_change_between_render_and_connect_is_not_lost(page, alice, bob):
    def change_first(route):
        friends.send_request(bob, alice)
        route.continue_()

    page.route("**/live.js", change_first)
    page.goto("/friends/")
    expect_request_from(page, bob)


def test_hidden_tab_closes_its_stream_and_catches_up(page, alice, bob):
    open_friends(page)
    with page.expect_event("requestfailed", is_stream):
        page.evaluate(SET_HIDDEN, True)
    friends.send_request(bob, alice)
    page.evaluate(SET_HIDDEN, False)
    expect_request_from(page, bob)


def test_page_polls_while_the_stream_is_held_back(page, settings, alice, bob):
    settings.LIVE_POLL_MS = 200
    page.add_init_script("window.EventSource = class extends EventTarget { close() {} }")
    page.goto("/friends/")
    friends.send_request(bob, alice)
    expect_request_from(page, bob)


def test_refresh_that_failed_is_made_again(page, settings, alice, bob):
    settings.LIVE_POLL_MS = 200
    open_friends(page)
    Line(page, re.compile("version=")).drop_request()
    friends.send_request(bob, alice)
    expect_request_from(page, bob)


def test_change_while_a_fragment_is_being_replaced_is_not_lost(page, alice, bob, outsider):
    open_friends(page)
    line = Line(page, re.compile("version="))
    line.hold_reply()
    friends.send_request(bob, alice)
    line.wait_until_held()
    friends.send_request(outsider, alice)
    expect(page.locator(".menu-button")).to_have_accessible_name("Menu Friend requests: 2")
    line.release()
    expect_request_from(page, outsider)


def test_change_while_a_fragment_is_on_its_way_is_not_lost(page, alice, bob):
    game = new_game(alice, bob)
    with page.expect_response(is_stream):
        page.goto(game.get_absolute_url())
    line = Line(page, "**/changes/*")
    line.hold_reply()
    game = move(game, Resign())
    line.wait_until_held()
    with page.expect_request("**/chat/*"):
        rematch(game.pair[1])
    line.release()
    expect(page.get_by_role("button", name="Accept the rematch")).to_be_visible()


def test_page_catches_up_after_a_restart(open_page, settings, alice, bob):
    settings.LIVE_POLL_MS = 600_000
    port = free_port()
    with streaming_server(port) as url:
        page = open_page(alice, base_url=url)
        open_friends(page)
    friends.send_request(bob, alice)
    with streaming_server(port):
        expect_request_from(page, bob)
        page.close()
