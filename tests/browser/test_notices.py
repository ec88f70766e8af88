import json
import shutil

import pytest
from playwright.sync_api import expect

from games.rules.turns import Pass
from games.services.invitations import invite_by_link
from players.notices.choices import choices_of
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.conftest import go_without
from tests.games.tables import move, new_game
from tests.players.notices.conftest import push_service  # noqa: F401
from tests.processes.site import wait_for

# Subscribing for real would call the browser maker's service, so that one step is stood in for.
SUBSCRIBE_LOCALLY = """({ endpoint, ...keys }) => {
  const unsubscribe = async () => sessionStorage.clear();
  const made = { endpoint, toJSON: () => ({ keys }), unsubscribe };
  PushManager.prototype.subscribe = async () => (sessionStorage.setItem("on", 1), made);
  PushManager.prototype.getSubscription = async () => (sessionStorage.getItem("on") ? made : null);
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => ({ title, body, ...data }))"""

NOTE_BADGE = "navigator.setAppBadge = async (count) => (window.badge = count)"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"


@pytest.fixture
def browser(browser):
    """A whole Chromium, because the headless shell has no notifications."""
    paths = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    if not (path := next(filter(None, paths), None)):
        go_without("Notifications need a whole Chromium on the PATH")
    with browser.browser_type.launch(executable_path=path) as whole:
        yield whole


def test_push_is_turned_on_shown_and_turned_off(open_page, live_server, alice, push_service):  # noqa: F811
    page = open_page(
        alice, viewport=SMALL_PHONE, service_workers="allow", permissions=["notifications"]
    )
    page.add_init_script(f"({SUBSCRIBE_LOCALLY})({json.dumps(push_service.subscription())})")
    page.goto("/settings/notices/")
    devtools, workers = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")

    turn_mail = page.get_by_role("checkbox", name="E-mail It is my turn")
    expect(turn_mail).to_be_checked()
    page.get_by_role("button", name="Turn on push").click()
    expect(turn_mail).not_to_be_checked()
    expect(page.get_by_role("button", name="Turn off push")).to_be_focused()
    assert alice.push_devices.count() == 1
    audit(page)

    message = {"title": "Your turn", "body": "bob played QI", "path": "/wordfeud/7/"}
    target = {"origin": live_server.url, "registrationId": workers[0]["registrationId"]}
    [worker] = page.context.service_workers
    worker.evaluate("() => { navigator.setAppBadge = async (count) => (self.badge = count); }")
    data = json.dumps(message | {"turns": 3})
    devtools.send("ServiceWorker.deliverPushMessage", target | {"data": data})
    assert wait_for(lambda: page.evaluate(SHOWN), "the notification", 15) == [message]
    assert worker.evaluate("self.badge") == 3

    turn_mail.check()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Turn off push").click()
    expect(page.get_by_role("button", name="Turn on push")).to_be_visible()
    assert choices_of(alice)["turn"].mail
    assert not alice.push_devices.exists()


def pass_turn(page):
    page.locator("#pass").click()
    with page.expect_response("**/pass/"):
        page.get_by_role("dialog").get_by_role("button", name="Pass").click()


def test_first_move_brings_an_offer_that_leaves_the_board_alone(
    open_page,
    alice,
    bob,
    push_service,  # noqa: F811
):
    game = new_game(alice, bob)
    page = open_page(
        alice, viewport=SMALL_PHONE, service_workers="allow", permissions=["notifications"]
    )
    page.add_init_script(f"({SUBSCRIBE_LOCALLY})({json.dumps(push_service.subscription())})")
    page.add_init_script(NOTE_BADGE)
    page.goto(game.get_absolute_url())
    offer, board = page.get_by_role("region", name="Notices"), page.locator("#viewport")
    place = board.bounding_box()
    assert (offer.count(), page.evaluate("badge")) == (0, 1)

    pass_turn(page)
    expect(offer).to_be_visible()
    bar = offer.bounding_box()
    assert board.bounding_box() == place
    assert bar["y"] + bar["height"] <= page.locator("#game").bounding_box()["y"]
    wait_for(lambda: page.evaluate("badge") == 0, "the badge to clear", 15)
    audit(page)

    offer.get_by_role("button", name="Turn on").click()
    expect(offer).to_have_count(0)
    assert alice.push_devices.count() == 1
    move(game, Pass())
    wait_for(lambda: page.evaluate("badge") == 1, "the badge of the reply", 15)


def test_an_iphone_is_shown_the_way_to_the_home_screen(open_page, alice, terms):
    invitation = invite_by_link(alice, terms)
    page = open_page(alice, invitation.get_absolute_url(), viewport=SMALL_PHONE, user_agent=IPHONE)
    page.get_by_role("button", name="Show how").click()
    expect(page.get_by_role("dialog")).to_contain_text("Choose Add to Home Screen.")
    audit(page)
    page.get_by_role("button", name="Got it").click()
    expect(page.get_by_role("region", name="Notices")).to_have_count(0)

    installed = open_page(alice, user_agent=IPHONE, permissions=["notifications"])
    installed.add_init_script("navigator.standalone = true")
    installed.goto("/wordfeud/")
    installed.get_by_role("button", name="No thanks").click()
    expect(installed.get_by_role("region", name="Notices")).to_have_count(0)
