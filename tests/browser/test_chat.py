import re

import pytest
from playwright.sync_api import expect

from games.models import ChatMessage
from players.queries.blocks import blocked_between
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.browser.line import Line
from tests.games.tables import new_game


@pytest.fixture
def game(alice, bob):
    return new_game(alice, bob)


@pytest.fixture
def page(open_page, game, alice):
    return open_page(alice, f"{game.get_absolute_url()}#chat", viewport=SMALL_PHONE)


@pytest.fixture
def line(page):
    return Line(page, re.compile("/chat/send/"))


def say(page, *texts):
    for text in texts:
        page.get_by_role("textbox", name="Message").press_sequentially(text)
        page.get_by_role("button", name="Send", exact=True).click()


def expect_sent(page, *texts):
    expect(page.locator("#chat-log li p")).to_have_text(list(texts))
    expect(page.locator("#chat-outbox li")).to_have_count(0)
    assert tuple(ChatMessage.objects.values_list("text", flat=True)) == texts


def test_quick_messages_on_a_slow_line_stay_apart_and_in_order(page, line):
    line.hold_reply()
    say(page, "nice word", "gg", "gg", "again?")
    expect(page.locator("#chat-outbox li")).to_have_count(4)
    line.release()
    expect_sent(page, "nice word", "gg", "gg", "again?")


def test_a_message_that_fails_is_kept_with_those_behind_it(page, line):
    line.hold_reply()
    line.drop_request()
    say(page, "one", "two", "never mind", "three")
    line.release()
    expect(page.get_by_role("button", name="Send again")).to_have_count(3)
    audit(page)
    page.get_by_role("button", name="Remove").nth(1).click()
    page.reload()
    expect_sent(page, "one", "two", "three")


def test_a_message_whose_reply_is_lost_arrives_once(page, line):
    line.drop_reply()
    say(page, "ha")
    expect_sent(page, "ha")
    line.drop_request()
    say(page, "ha")
    page.get_by_role("button", name="Send again").click()
    expect_sent(page, "ha", "ha")


def test_blocking_from_the_chat(page, alice, bob):
    page.get_by_role("button", name="Block").click()
    page.get_by_role("dialog").get_by_role("button", name="Block").click()
    expect(page.get_by_text("You blocked bob.")).to_be_visible()
    assert blocked_between(alice.pk, bob.pk)
    expect(page.get_by_role("link", name="Unblock")).to_be_visible()
