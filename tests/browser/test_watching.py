"""Two browsers play a short live game, while a friend and a guest's projector watch."""

from playwright.sync_api import expect

from games.models import Watchers
from players.services import blocks
from tests.browser.audit import audit
from tests.browser.conftest import DESKTOP
from tests.browser.test_live import is_stream
from tests.browser.wordfeud import lay
from tests.games.tables import across, new_game, stored
from tests.puzzles.playing import befriend
from tests.streaming import streaming_server

PROJECTOR = {"width": 1920, "height": 1080}
TINY_PHONE = {"width": 320, "height": 568}


def take_turn(game, play, players, watchers):
    page = players[game.to_move]
    expect(page.locator("#scores [name=step]")).to_have_value(str(game.step))
    lay(page, play.placements)
    page.locator("#play").click()
    for watcher in watchers:
        expect(watcher.locator("#watched")).to_have_attribute("data-step", str(game.step + 1))
    return stored(game)


def test_a_live_game_is_watched_from_start_to_end(open_page, settings, alice, bob, outsider):
    settings.LIVE_POLL_MS = 600_000
    befriend(alice, outsider)
    game = new_game(
        alice, bob, racks=("CATO", "SQ"), bag_size=0, clock="5+10", watchers=Watchers.LINK
    )
    with streaming_server() as url:
        friend = open_page(outsider, "/wordfeud/", base_url=url, viewport=TINY_PHONE)
        with friend.expect_response(is_stream):
            friend.get_by_role("link", name="alice against bob").click()
        expect(friend.locator("#news")).to_have_text("The game begins when both players are there.")

        options = {"base_url": url, "viewport": DESKTOP}
        players = [open_page(one, game.get_absolute_url(), **options) for one in (alice, bob)]
        players[0].get_by_role("button", name="More", exact=True).click()
        link = players[0].get_by_label("Link for watchers").input_value()
        guest = open_page(path=link, viewport=PROJECTOR)
        with guest.expect_response(is_stream):
            guest.get_by_role("link", name="Big screen").click()
        clock = guest.locator(".to-move [data-clock]")
        expect(clock).not_to_have_text(clock.inner_text())
        fetched = []
        guest.on("request", lambda request: fetched.append(request.url))

        game = take_turn(stored(game), across(7, 7, "CAT"), players, [friend, guest])
        expect(friend.locator("#announcer")).to_contain_text("alice played CAT")
        word = friend.locator("#moves [data-number='1'] button").first
        word.focus()
        game = take_turn(game, across(7, 10, "S"), players, [friend, guest])
        expect(word).to_be_focused()
        audit(friend)

        # The page is sent away by the block alone, before any move.
        blocks.block(bob, outsider)
        expect(friend.get_by_role("heading")).to_have_text("You cannot watch this game")

        game = take_turn(game, across(8, 9, "O"), players, [guest])
        expect(guest.locator("#news")).to_contain_text("played their last tile.")
        expect(guest.locator(".watched-sides b")).to_have_text([str(s.score) for s in game.pair])
        expect(guest.locator(".tile")).to_have_count(len(game.board))
        assert not [address for address in fetched if "/watch/" in address]
        assert guest.evaluate("document.documentElement.scrollHeight") == PROJECTOR["height"]
        audit(guest)
        for page in (*players, friend, guest):
            page.close()
