"""The part of the live benchmark that holds a page's clock against the server's."""

import time

from playwright.sync_api import sync_playwright

from tests.browser.chromium import find_chromium

_TICKS = 10
_AN_HOUR_OFF = """{
  const Real = Date, hour = 3_600_000;
  window.Date = class extends Real {
    constructor(...given) { given.length ? super(...given) : super(Real.now() + hour); }
    static now() { return Real.now() + hour; }
  };
  Object.defineProperty(performance, "timeOrigin", { value: performance.timeOrigin + hour });
  window.realNow = Real.now;
}"""
# The browser shares the server's machine, so its real time is the server's.
_WATCH = """count => new Promise((done, fail) => {
  const read = () => document.querySelector("[data-clock][data-ends]").textContent;
  const ticks = [];
  let shown = read();
  new MutationObserver(() => {
    if (read() === shown) return;
    shown = read();
    if (ticks.push([shown, realNow() / 1000]) === count) done(ticks);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
  setTimeout(() => fail(new Error("The clock does not tick.")), count * 3000);
})"""


def clock_error_ms(site_url: str, path: str, session: str, deadline: float) -> float:
    """The worst of some ticks, from when the page shows a second to when it truly began."""
    if not (chromium := find_chromium()):
        raise SystemExit("Chromium is neither on the PATH nor named by WORDSITE_CHROMIUM.")
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=chromium).new_context()
        context.add_cookies([{"name": "sessionid", "value": session, "url": site_url}])
        context.add_init_script(_AN_HOUR_OFF)
        page = context.new_page()
        page.goto(site_url + path)
        if page.evaluate("Date.now()") / 1000 - time.time() < 3500:
            raise SystemExit("The browser's own clock is not an hour off.")
        ticks: list[tuple[str, float]] = page.evaluate(_WATCH, _TICKS)
    # The face rounds down, so it turns to 4:31 as the time left falls below 4:32.
    return max(1000 * abs(deadline - at - (_seconds_in(face) + 1)) for face, at in ticks)


def _seconds_in(face: str) -> int:
    minutes, seconds = face.split(":")
    return 60 * int(minutes) + int(seconds)
