import re

from playwright.sync_api import expect

from players.queries import friends, groups
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.conftest import PASSWORD


def test_request_and_answer_arrive_without_a_reload(open_page, alice, make_player):
    long_name = "Bob" + "W" * 27
    bob = make_player(long_name)
    asker = open_page(alice, "/friends/", viewport=SMALL_PHONE)
    asked = open_page(bob, "/friends/", viewport=SMALL_PHONE)
    asked.get_by_role("searchbox").fill("half-typ")

    asker.get_by_role("searchbox").fill("bob")
    asker.get_by_role("button", name="Add friend").click()

    expect(asked.locator(".menu-button")).to_have_accessible_name("Menu Friend requests: 1")
    expect(asked.get_by_role("region", name="Friend requests")).to_contain_text("alice")
    expect(asked.get_by_role("searchbox")).to_have_value("half-typ")
    audit(asked)
    asked.get_by_role("button", name="Accept").click()
    expect(asked.locator(".menu-button")).to_have_accessible_name("Menu")

    asker.get_by_role("link", name=f"Remove or block {long_name}").click()
    audit(asker)
    asker.get_by_role("button", name="Block").click()
    expect(asked.get_by_text("No friends yet")).to_be_visible()


def test_personal_link_survives_signing_up(open_page, alice):
    link = open_page(alice, "/friends/").get_by_label("Your personal link").input_value()
    page = open_page(path=link)
    audit(page)
    page.get_by_role("link", name="Sign up to accept").click()
    page.locator("[name=username]").fill("Ada")
    page.locator("[name=email]").fill("ada@example.org")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("main").get_by_role("button", name=re.compile("sign up", re.I)).click()
    page.get_by_role("button", name="Become friends").click()
    expect(page.get_by_role("region", name="Your friends")).to_contain_text("alice")
    assert [friend.name for friend in friends.friends_of(alice)] == ["Ada"]


def test_group_is_made_joined_and_thinned(open_page, alice, bob):
    owner = open_page(alice, "/groups/new/", viewport=SMALL_PHONE)
    owner.get_by_label("Name of the group").fill("W" * 40)
    owner.get_by_role("button", name="Make the group").click()
    member = open_page(bob, owner.get_by_label("Link to join").input_value())
    member.get_by_role("button", name="Join the group").click()

    owner.get_by_role("button", name="Remove a member").click()
    audit(owner)
    owner.get_by_role("button", name="Remove", exact=True).click()

    expect(member.get_by_role("heading", name="Friends", exact=True)).to_be_visible()
    assert not groups.groups_of(bob)
