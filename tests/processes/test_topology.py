"""The layout of deploy/compose.yaml, in production, as plain processes behind real Caddy."""

import os
import re
import secrets
from contextlib import ExitStack
from functools import partial

import pytest

from tests.conftest import PASSWORD, go_without
from tests.processes.caddy import caddy
from tests.processes.forms import Visitor
from tests.processes.site import Site, free_port, scratch_site, wait_for

pytestmark = [pytest.mark.processes, pytest.mark.postgres, pytest.mark.database]


@pytest.fixture
def cluster(tmp_path):
    if not os.environ.get("REDIS_URL"):
        go_without("This needs REDIS_URL")
    port = free_port()
    production = {
        "WORDSITE_URL": f"https://localhost:{port}",
        "WORDSITE_SECRET_KEY": secrets.token_hex(),
    }
    with ExitStack() as stack:
        first = stack.enter_context(scratch_site(tmp_path, production))
        shared = production | {name: first.env[name] for name in ("DATABASE_URL", "REDIS_URL")}
        (tmp_path / "second").mkdir()
        second = Site(tmp_path / "second", shared)
        stack.callback(second.stop)
        first.start("--only", "web", "beat")
        second.start("--only", "web", "beat", "sweeps", "notices")
        trust = stack.enter_context(caddy(tmp_path, port, [first, second]))
        yield first, second, lambda: stack.enter_context(Visitor(shared["WORDSITE_URL"], trust))


def reaches(visitor, path):
    return visitor.submit(path, step=0).status_code != 502


def test_two_machines_with_two_beats_serve_one_site_behind_a_tls_proxy(cluster):
    first, second, new_visitor = cluster

    def output():
        return first.output + second.output

    def sign_up(name):
        visitor, seen = new_visitor(), set(re.findall(r"https://\S+confirm-email\S+", output()))
        visitor.submit(
            "/accounts/signup/", username=name, email=f"{name}@example.org", password1=PASSWORD
        )
        assert visitor.get("/settings/").status_code == 302
        [link] = set(re.findall(r"https://\S+confirm-email\S+", output())) - seen
        assert "Secure" in visitor.submit(link).headers.get_list("Set-Cookie")[-1]
        return visitor

    alice, bob = sign_up("alice"), sign_up("bob")
    wait_for(lambda: alice.get("/healthz").json()["sweeps"] == "ok", "a sweep")
    page = bob.get("/")
    assert "max-age" in page.headers["Strict-Transport-Security"]
    stream = re.search(r'data-stream="([^"]+)"', page.text)[1]
    with bob.stream("GET", stream) as events:
        lines = (line for line in events.iter_lines() if line.startswith("data:"))
        before = next(lines)
        terms = {"dictionary": "en-us", "board": "standard", "turn_hours": 72}
        assert alice.submit("/wordfeud/new/", opponent="bob", **terms).status_code == 302
        assert next(lines) != before
    wait_for(lambda: "invites you" in second.output, "the worker's mail")

    # Rate limits are shared, and a forged header does not dodge them.
    guesser = new_visitor()
    for number in range(11):
        guesser.headers["X-Forwarded-For"] = f"192.0.2.{number}"
        reply = guesser.submit("/accounts/login/", login=f"nobody{number}", password="guess")
    assert "Too many" in reply.text

    first.stop()
    for visitor, path in [(bob, "/wordfeud/invitations/1/accept/"), (alice, "/wordfeud/1/pass/")]:
        wait_for(partial(reaches, visitor, path), "the proxy to notice")
    assert "alice passed" in bob.get("/wordfeud/1/").text
    assert "POST /wordfeud/1/pass/ 302" in second.output
    assert output().count("Subject: [Wordsite] alice invites you") == 1
    assert "Traceback" not in output()
