import struct
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.cable import Cable
from tests.browser.conftest import SMALL_PHONE

STORED = """async () => {
  const stored = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      stored[new URL(request.url).pathname] = await (await cache.match(request)).text();
    }
  }
  return stored;
}"""
ACTIVATED = """async () => {
  const { active } = await navigator.serviceWorker.ready;
  if (active.state !== "activated") await new Promise((done) => (active.onstatechange = done));
}"""


def test_the_browser_accepts_the_manifest_and_its_icons_have_their_sizes(open_page, db):
    page = open_page(path="/")
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert read["errors"] == []
    manifest = page.request.get(read["url"]).json()
    assert (manifest["name"], manifest["display"]) == ("Wordsite", "standalone")
    sizes = {
        (icon["purpose"], icon["sizes"]): struct.unpack(
            ">II", page.request.get(icon["src"]).body()[16:24]
        )
        for icon in manifest["icons"]
    }
    assert sizes == {
        ("any", "192x192"): (192, 192),
        ("any", "512x512"): (512, 512),
        ("maskable", "512x512"): (512, 512),
    }


def test_offline_a_private_page_gives_way_to_the_offline_page_and_returns(open_page, alice):
    page = open_page(alice, "/", viewport=SMALL_PHONE, service_workers="allow")
    page.evaluate(ACTIVATED)
    assert page.goto("/settings/account/").from_service_worker

    stored = page.evaluate(STORED)
    assert [path for path in stored if not path.startswith("/static/")] == ["/offline/"]
    assert "alice" not in stored["/offline/"]

    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("No connection")
    expect(page.get_by_role("main")).to_have_css("text-align", "center")
    audit(page)

    page.context.set_offline(False)
    expect(page.get_by_text("alice@example.org")).to_be_visible()


def test_the_offline_page_gives_way_when_the_site_is_back(open_page, live_server, db):
    with closing(Cable(live_server.thread.port)) as cable:
        page = open_page(path="/privacy/", base_url=cable.url, service_workers="allow")
        page.evaluate(ACTIVATED)
        cable.cut()
        page.reload()
        expect(page.get_by_role("heading")).to_have_text("No connection")
        cable.mend()
        expect(page.get_by_role("heading", level=1)).to_have_text("Privacy")
