"""What a player sees when a proxy answers in the site's place."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.test_web_app import ACTIVATED


@pytest.fixture
def proxy(live_server):
    """Passes requests on, unless its `excuse` is a status and headers to answer with."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if server.excuse:
                reply = httpx.Response(server.excuse[0], headers=server.excuse[1], html="<h1>Away")
            else:
                reply = site.get(self.path)
            self.send_response_only(reply.status_code)
            for name in {"content-type", "x-request-id"} & set(reply.headers):
                self.send_header(name, reply.headers[name])
            self.end_headers()
            self.wfile.write(reply.content if self.command == "GET" else b"")

        do_HEAD = do_GET

    site = httpx.Client(base_url=live_server.url, trust_env=False)
    with site, ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.excuse = None
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_a_proxys_error_gives_way_to_the_offline_page_but_the_sites_own_is_shown(
    browser, proxy, db
):
    # Not open_page, for which a reply of 5xx is a failure.
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{proxy.server_port}/privacy/")
        page.evaluate(ACTIVATED)
        for proxy.excuse in [(503, {"X-Request-ID": "1"}), (500, {})]:
            assert page.reload().status == proxy.excuse[0]
            expect(page.get_by_role("heading")).to_have_text("Away")
        for proxy.excuse in [(502, {}), (503, {}), (504, {})]:
            page.reload()
            expect(page.get_by_role("heading")).to_have_text("No connection")
            expect(page.get_by_role("main")).to_have_css("text-align", "center")
        proxy.excuse = None
        expect(page.get_by_role("heading", level=1)).to_have_text("Privacy")
