"""Faults on the line between a page and the server."""

from collections import deque

from tests.processes.site import wait_for


def intercept(page, pattern, handler):
    """`page.route` for a page that is already open, from its very next request.

    Chromium turns interception on and off a moment after it says that it has. So this waits until
    a request of its own is caught, and leaves that route in place to keep interception on.
    """
    page.route(pattern, handler)
    page.route("**/intercepted/", lambda route: route.fulfill(body="caught"))
    ask = "fetch('/intercepted/').then((reply) => reply.text())"
    wait_for(lambda: page.evaluate(ask) == "caught", "interception to begin", 15)


class Line:
    """Carries a page's requests that match `pattern`. Each fault befalls the next one, in turn."""

    def __init__(self, page, pattern):
        self.requests = []
        self._page, self._faults, self._held = page, deque(), deque()
        intercept(page, pattern, self._carry)

    def drop_request(self):
        self._faults.append(lambda route: route.abort())

    def drop_reply(self):
        def drop(route):
            route.fetch()
            route.abort()

        self._faults.append(drop)

    def hold_request(self):
        self._faults.append(lambda route: self._held.append(route.continue_))

    def hold_reply(self):
        def hold(route):
            reply = route.fetch()
            self._held.append(lambda: route.fulfill(response=reply))

        self._faults.append(hold)

    def wait_until_held(self):
        """A page shows that it is busy before its request gets this far."""
        # Playwright calls `_carry` only while it is itself being called.
        wait_for(lambda: self._page.evaluate("true") and self._held, "a request to hold", 15)

    def release(self):
        self.wait_until_held()
        self._held.popleft()()

    def _carry(self, route):
        self.requests.append(route.request)
        if self._faults:
            self._faults.popleft()(route)
        else:
            route.continue_()
