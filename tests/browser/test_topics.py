import pytest
from playwright.sync_api import expect

from players.queries import presence
from players.services.changes import announce
from tests.browser.test_live import SET_HIDDEN, is_stream
from tests.processes.site import free_port, wait_for
from tests.streaming import streaming_server
from tests.wordsite import following
from wordsite.live import tokens

pytestmark = pytest.mark.urls("tests.wordsite.following")
NOTE_EVENTS = """for (const name of ["site:offline", "site:online"])
  addEventListener(name, () => (window.events ??= []).push(name))"""


def test_present_page_hears_while_hidden_and_tells_of_a_lost_site(open_page, settings, alice):
    settings.LIVE_POLL_MS = 600_000
    port = free_port()
    with streaming_server(port) as url:
        page = open_page(alice, base_url=url)
        page.add_init_script(NOTE_EVENTS)
        with page.expect_response(is_stream):
            page.goto("/hall/")
        wait_for(lambda: alice.pk in presence.present_at("hall"), "the first ping", 30)
        page.evaluate(SET_HIDDEN, True)
        announce("hall")
        expect(page.locator("#stage")).to_contain_text("act 1")
    expect(page.locator("html")).to_have_attribute("data-offline", "")
    announce("hall")
    with streaming_server(port):
        expect(page.locator("#stage")).to_contain_text("act 2")
        assert page.evaluate("events") == ["site:offline", "site:online"]
        page.close()


def test_guest_gets_drawings_for_as_long_as_the_view_lets_them_in(open_page, settings, monkeypatch):
    settings.LIVE_POLL_MS = 600_000
    monkeypatch.setattr(following, "shut_out", set())
    with streaming_server() as url:
        page, fetched = open_page(base_url=url), []
        page.on("request", lambda request: fetched.append(request.url.removeprefix(url)))
        with page.expect_response(is_stream):
            page.goto("/hall/?drawn")
        for act in (1, 2):
            announce("hall")
            expect(page.locator("#stage")).to_contain_text(f"act {act}")
        assert (
            fetched.count("/hall/") <= 1
        )  # The first may have come before the stream's first look.

        monkeypatch.setattr(tokens, "_LIFETIME_WITH_DRAWING", tokens.timedelta(seconds=3))
        with page.expect_response("**/hall/?drawn"), page.expect_response(is_stream):
            page.evaluate("dispatchEvent(new Event('online'))")
        following.shut_out.add(None)
        with page.expect_response(lambda reply: reply.url == f"{url}/live/") as last:
            pass
        assert last.value.status == 204
        page.close()
