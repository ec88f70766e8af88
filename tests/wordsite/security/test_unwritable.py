"""Every page that can be read, can be read on a full disk."""

from datetime import timedelta

import pytest

from tests.wordsite.security.tour import tour
from tests.wordsite.security.world import client_of, undone
from tests.wordsite.test_troubles import failing

# These links act: they keep something in the session for the page that follows.
_FIRST_STEPS = {"account_reset_password_from_key", "account_confirm_email", "players:signup_link"}


@pytest.mark.parametrize("later", [timedelta(), timedelta(days=5)], ids=["at once", "overdue"])
def test_pages_are_read_and_forms_name_the_cause(world, time_machine, later):
    def answer(method, *request):
        with undone(), failing("INSERT|UPDATE|DELETE"):
            return getattr(client_of(world, "alice"), method)(*request)

    stops = [stop for stop in tour(world) if not stop.route.startswith("admin/")]
    time_machine.shift(later)
    failed = []
    for stop in stops:
        if answer("get", stop.url).status_code >= 500 and stop.name not in _FIRST_STEPS:
            failed.append(f"GET {stop.name}")
        reply = answer("post", stop.url, stop.form)
        if reply.status_code >= 500 and (reply.status_code, "disk is full" in reply.text) != (
            503,
            True,
        ):
            failed.append(f"POST {stop.name}")
    assert not failed, failed
