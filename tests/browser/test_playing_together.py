import re

import pytest
from playwright.sync_api import expect

from games.models import Report
from games.rules.turns import Pass
from games.services.chat import send_message
from games.services.invitations import invite, invite_by_link
from players.services import friends
from players.services.blocks import block
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.games.tables import move, new_game, won_by

pytestmark = pytest.mark.database


@pytest.fixture
def friend(alice, make_player):
    """Alice's friend, with the widest name there can be."""
    player = make_player("W" * 30)
    friends.send_request(alice, player)
    friends.accept_request(player, alice)
    return player


def test_an_invitation_and_a_turn_arrive_without_a_reload(open_page, alice, friend):
    invited = open_page(friend, "/wordfeud/", viewport=SMALL_PHONE)
    inviter = open_page(alice, "/wordfeud/new/", viewport=SMALL_PHONE)
    inviter.get_by_label("A stranger").check()
    expect(inviter.get_by_label("Their name")).to_be_hidden()
    inviter.get_by_label("A friend or another player").check()
    inviter.get_by_role("button", name=friend.name).click()
    inviter.get_by_label("Clock", exact=True).select_option("24h")
    audit(inviter)
    inviter.get_by_role("button", name="Send the invitation").click()

    expect(invited.get_by_text("English (US) Standard board 24 hours a turn")).to_be_visible()
    invited.get_by_role("button", name="Accept").click()
    expect(inviter.get_by_role("heading", name="Your turn 1")).to_be_visible()
    expect(inviter).to_have_title(re.compile(r"^\(1\) My games"))


def test_the_pages_about_people_pass_the_audit(open_page, alice, friend, terms):
    won_by(friend, alice)
    send_message(move(new_game(friend, alice), Pass()).pair[0], "Hello")
    new_game(friend, alice)
    invite(friend, alice, terms)
    invite(alice, friend, terms)
    link = invite_by_link(alice, terms).get_absolute_url()
    page = open_page(alice, viewport=SMALL_PHONE)
    for path in ("/wordfeud/", link, f"/players/{friend.name}/", "/leaderboard/wordfeud/"):
        assert page.goto(path).ok
        audit(page)


def test_muting_reporting_and_being_blocked(open_page, alice, friend):
    game = new_game(alice, friend)
    send_message(game.pair[1], "w" * 500)
    page = open_page(alice, f"{game.get_absolute_url()}#chat", viewport=SMALL_PHONE)
    log, field = page.locator("#chat-log"), page.get_by_role("textbox", name="Message")
    expect(page.locator("#chat-unread")).to_be_empty()
    field.fill("Please stop")
    field.press("Enter")
    expect(log.get_by_text("Please stop")).to_be_in_viewport()
    expect(field).to_have_value("")
    send_message(game.pair[1], "No")
    expect(page.locator("#announcer")).to_contain_text(f"{friend.name} says: No")
    audit(page)

    page.get_by_role("button", name="Mute").click()
    expect(page.get_by_role("button", name="Unmute")).to_be_focused()
    expect(log).not_to_contain_text("www")
    page.get_by_role("button", name="Report").click()
    page.get_by_label("What happened?").fill("Flooding")
    page.get_by_role("button", name="Send the report").click()
    expect(page.locator("#toast")).to_contain_text("The staff will look")
    assert Report.objects.get().reason == "Flooding"

    block(friend, alice)
    expect(log).to_contain_text("You cannot write to")
    expect(field).to_be_hidden()
