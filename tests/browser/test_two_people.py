"""Two people and a real `wordsite serve`, whose news reaches them by server-sent events."""

import re
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.cable import Cable
from tests.browser.conftest import DESKTOP
from tests.browser.wordfeud import lay
from tests.conftest import PASSWORD
from tests.games.tables import across
from tests.processes.site import scratch_site

pytestmark = [pytest.mark.processes, pytest.mark.database]

DEAL_AN_ENDGAME = """
from games.models import Game
from tests.games.tables import with_racks
game = Game.objects.get()
game.set_state(with_racks(game.state(), ("CATER", "SQZ"), bag_size=0))
for row in (game, *game.pair):
    row.save()
"""


@pytest.fixture
def site(tmp_path, head_start):
    with scratch_site(tmp_path) as site:
        # No slow worker: it would review the game, whose racks do not follow from its seed.
        head_start(site).start("--only", "web", "sweeps", "notices", "beat")
        yield site


@pytest.fixture
def cable(site):
    with closing(Cable(site.port)) as cable:
        yield cable


def sign_up(page, name):
    page.locator("[name=username]").fill(name)
    page.locator("[name=email]").fill(f"{name}@example.org")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("main").get_by_role("button", name=re.compile("sign up", re.I)).click()


def events_of(page):
    """A list that grows with each server-sent event that the browser receives."""
    events, devtools = [], page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.on("Network.eventSourceMessageReceived", lambda event: events.append(event["data"]))
    return events


def say(page, text):
    page.get_by_role("textbox", name="Message").fill(text)
    page.get_by_role("button", name="Send", exact=True).click()


def test_from_a_link_to_the_rematch(site, cable, open_page):
    ada = open_page(path="/accounts/signup/?next=/wordfeud/", base_url=cable.url, viewport=DESKTOP)
    events = events_of(ada)
    sign_up(ada, "Ada")
    ada.get_by_role("link", name="New game").click()
    ada.get_by_label("Anyone I send a link to").check()
    ada.get_by_role("button", name="Make a link").click()
    link = ada.get_by_label("Send this link").input_value()

    ben = open_page(path=urlsplit(link).path, base_url=site.url)
    expect(ben.get_by_role("heading", name="Ada invites you to play")).to_be_visible()
    ben.get_by_role("link", name="Sign up to play").click()
    sign_up(ben, "Ben")
    ben.get_by_role("button", name="Accept and play").click()
    expect(ada).to_have_title(re.compile(r"^\(1\) Wordfeud with Ben"))

    site.python(DEAL_AN_ENDGAME)
    for page in (ada, ben):
        page.reload()
    lay(ada, across(7, 7, "CAT").placements)
    ada.locator("#play").click()
    expect(ben.locator("#status")).to_contain_text("Ada played CAT for 6 points.")
    expect(ben).to_have_title(re.compile(r"^\(1\) "))

    ada.get_by_role("button", name="Chat").click()
    say(ada, "Good <b>luck</b>")
    ben.get_by_role("button", name="Chat 1 unread message").click()
    expect(ben.locator("#chat-log")).to_contain_text("Good <b>luck</b>")
    expect(ben.locator("#chat-unread")).to_be_empty()

    # Ada loses her connection with a draft on the board and half a message typed.
    lay(ada, across(7, 10, "ER").placements)
    draft = ada.locator("#draft").input_value()
    assert sorted(draft.split()) == ["K8=E", "L8=R"]
    ada.get_by_role("textbox", name="Message").fill("Are you th")
    cable.cut()
    say(ben, "You too")
    ben.get_by_role("button", name="Back to the board").click()
    lay(ben, across(8, 8, "S").placements)
    ben.locator("#play").click()
    expect(ben.locator("#status")).to_contain_text("Their turn.")
    expect(ada.locator("#status")).to_contain_text("Their turn.")
    cable.mend()
    expect(ada.locator("#status")).to_contain_text("Ben played AS", timeout=45_000)
    expect(ada.locator("#chat-log")).to_contain_text("You too")
    expect(ada.get_by_role("textbox", name="Message")).to_have_value("Are you th")
    expect(ada.locator("#draft")).to_have_value(draft)

    events.clear()
    ada.locator("#play").click()
    expect(ada.get_by_role("heading", name="You won!")).to_be_visible()
    expect(ada.locator("#rating-change")).to_have_text("Your rating in English became 1541 (+41).")
    expect(ben.locator("#rating-change")).to_have_text("Your rating in English became 1459 (−41).")

    ben.get_by_role("button", name="Rematch").click()
    ada.get_by_role("button", name="Accept the rematch").click()
    expect(ada.locator("#status")).to_contain_text("Their turn.")
    ben.get_by_role("link", name="Go to the rematch").click()
    expect(ben.locator("#status")).to_contain_text("Your turn.")
    assert events, "Ada's browser never went back to the stream"
    assert "Traceback" not in site.output
