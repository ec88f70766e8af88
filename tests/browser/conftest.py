"""Real Chromium against a live server. Any console, CSP or script error fails the test."""

import os
from pathlib import Path

import pytest
from django.conf import settings
from django.core.servers.basehttp import WSGIRequestHandler
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import find_chromium
from tests.conftest import go_without

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}

# A page is visible before its scripts have run. Playwright holds a click back until it can land.
_NO_CLICKS_WHILE_LOADING = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: none !important }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("load", () => (document.adoptedStyleSheets = []));
}"""

expect.set_options(timeout=15_000)
# The live server writes a reply in parts, and would wait 40 ms to send the last.
WSGIRequestHandler.disable_nagle_algorithm = True


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    if not (path := find_chromium()):
        go_without("Chromium is neither on the PATH nor named by WORDSITE_CHROMIUM")
    # Playwright's event loop makes Django think that the tests' own queries are async.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser, live_server):
    """Opens a page in a browser of its own, signed in as `player` if one is given.

    Other options go to Playwright's `new_context`: `viewport`, `has_touch`, `timezone_id` ...
    """
    contexts, errors = [], []

    def note_console(message):
        # Chromium also logs each refusal's status code, and requests that a test cut off.
        if message.type == "error" and not _expected(message):
            errors.append(f"{message.text} ({message.location['url']})")

    def open_(player=None, path=None, **options):
        defaults = {"base_url": live_server.url, "viewport": PHONE, "timezone_id": "UTC"}
        # A service worker would take requests away from `page.route`.
        context = browser.new_context(**defaults | {"service_workers": "block"} | options)
        contexts.append(context)
        context.add_init_script(_NO_CLICKS_WHILE_LOADING)
        if player:
            client = Client()
            client.force_login(player)
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": client.cookies[name].value}
            context.add_cookies([cookie | {"url": options.get("base_url", live_server.url)}])
        page = context.new_page()
        page.on("console", note_console)
        page.on("pageerror", lambda error: errors.append(str(error)))
        if path:
            page.goto(path)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not errors


def _expected(message):
    if message.text.startswith(("htmx:afterRequest", "htmx:sendError", "htmx:sendAbort")):
        return True  # htmx's own words for a request that was cut off
    return "/static/" not in message.location["url"] and any(
        part in message.text for part in ("status of 4", "net::ERR_")
    )
