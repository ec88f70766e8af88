import json
import shutil

import pytest
from playwright.sync_api import expect

from players.notices.choices import choices_of
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.conftest import go_without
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

    page.get_by_role("button", name="Turn on push").click()
    expect(page.get_by_role("button", name="Turn off push")).to_be_focused()
    assert alice.push_devices.count() == 1
    audit(page)

    message = {"title": "Your turn", "body": "bob played QI", "path": "/wordfeud/7/"}
    target = {"origin": live_server.url, "registrationId": workers[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", target | {"data": json.dumps(message)})
    assert wait_for(lambda: page.evaluate(SHOWN), "the notification", 15) == [message]

    page.get_by_role("checkbox", name="E-mail It is my turn").check()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Turn off push").click()
    expect(page.get_by_role("button", name="Turn on push")).to_be_visible()
    assert choices_of(alice)["turn"].mail
    assert not alice.push_devices.exists()
