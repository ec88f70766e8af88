import re
from datetime import timedelta
from functools import partial

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from games.queries.history import damage
from games.rules.board import runs_formed
from games.rules.clocks import CLOCKS
from games.rules.turns import Play
from games.services import starting
from tests.browser.conftest import DESKTOP, SMALL_PHONE
from tests.browser.wordfeud import expect_draft, lay
from tests.games.tables import across, best_action, new_game, stored

COUNT_TONES = """{
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at) };
}"""
WRONG_CLOCK = """{
  const now = Date.now;
  window.wrongBy = 3_600_000;
  Date.now = () => now() + wrongBy;
}"""
# Puts the cursor on a square, and tells whether typing goes down.
FOCUS = """number => {
  const cell = document.querySelectorAll("#board td")[number];
  cell.tabIndex = -1;
  cell.focus();
  return cell.dataset.cursor === "down";
}"""


def running_clock(page):
    return page.locator(".side.to-move [data-clock]")


def take_turn(page, game):
    expect(page.locator("#scores[data-my-turn] [name=step]")).to_have_value(str(game.step))
    action = best_action(game)
    if isinstance(action, Play):
        run = runs_formed(game.tiles, action.placements)[0]
        if page.evaluate(FOCUS, run[0].square.number) != (run[0].square.row < run[1].square.row):
            page.evaluate(FOCUS, action.placements[0].square.number)
            page.keyboard.press("Space")
            page.evaluate(FOCUS, run[0].square.number)
        page.keyboard.type("".join(tile.letter for _square, tile in run) + "\n")
    else:
        page.locator("#pass").click()
        page.locator("#pass-dialog").get_by_role("button", name="Pass").click()
    expect(page.locator("#scores [name=step]")).to_have_value(str(game.step + 1))


def test_two_browsers_play_a_whole_live_game(open_page, alice, bob, monkeypatch, settings):
    settings.LIVE_POLL_MS = 200
    monkeypatch.setattr(starting, "start_game", partial(starting.start_game, seed=(3).to_bytes(32)))
    monkeypatch.setattr("games.services.meeting.COUNTDOWN", timedelta(seconds=1))
    still = {"viewport": DESKTOP, "reduced_motion": "reduce"}
    hers = open_page(alice, "/wordfeud/new/?opponent=bob", **still)
    hers.add_init_script(COUNT_TONES)
    hers.get_by_label("Clock", exact=True).select_option("5+10")
    hers.get_by_role("button", name="Send the invitation").click()
    hers.get_by_role("link", name="Rules").first.click()
    his = open_page(bob, "/wordfeud/", **still)
    his.get_by_role("button", name="Accept").click()

    for page in (hers, his):
        expect(page.locator("#presence")).to_have_text("here")
        expect(page.locator("#scores:not([data-halt])")).to_be_visible()
        expect(running_clock(page)).to_have_text(re.compile(r"^4:"))
    expect(hers.locator("#play")).to_have_attribute("aria-disabled", "false")
    game = Game.objects.get()
    while not (game := stored(game)).is_over:
        take_turn((hers, his)[game.to_move], game)

    for page in (hers, his):
        expect(page.locator("#rating-change")).to_contain_text("Your live rating in English")
    assert (game.clock, damage(game)) == (CLOCKS["5+10"], "")
    assert hers.evaluate("tones") >= game.step // 2


def test_a_wrong_clock_a_dropped_line_and_a_loss_on_time(open_page, alice, bob, monkeypatch):
    monkeypatch.setattr("games.services.meeting.COUNTDOWN", timedelta())
    game = new_game(alice, bob, racks=("CATSDOG", "ERNILU?"), clock="20+0")
    hers = open_page(alice, viewport=SMALL_PHONE)
    hers.add_init_script(WRONG_CLOCK + COUNT_TONES)
    hers.goto(game.get_absolute_url())
    expect(hers.locator("#scores")).to_contain_text("Waiting for bob")
    his = open_page(bob, game.get_absolute_url())
    expect(running_clock(hers)).to_have_text(re.compile(r"^19:"))
    hers.evaluate("wrongBy = -600_000")
    hers.wait_for_event("requestfinished", lambda request: request.url.endswith("/time/"))
    expect(running_clock(hers)).to_have_text(re.compile(r"^19:"))

    lay(hers, across(7, 7, "C").placements)
    hers.context.set_offline(True)
    expect(hers.locator("#alerts")).to_contain_text("No connection")
    hers.context.set_offline(False)
    expect(hers.locator("#alerts")).to_be_empty()
    hers.reload()
    expect_draft(hers, "H8=C")
    lay(hers, across(7, 8, "A").placements)

    # Her twenty minutes are all but gone. Only the pages' own clocks can now bring the flag down.
    ends = timezone.now() + timedelta(seconds=3)
    Game.objects.update(counted_from=ends - game.bank, deadline=ends)
    for page in (hers, his):
        page.evaluate("htmx.trigger('#watcher', 'game:check')")
    expect(running_clock(hers)).to_have_class(re.compile("low"))
    expect(his.get_by_role("heading", name="You won!")).to_be_visible()
    expect(hers.locator(".result")).to_contain_text("alice ran out of time.")
    expect(hers.locator(".side [data-clock]").first).to_have_text("0:00")
    assert hers.evaluate("tones") >= 3
