import fcntl

import pytest

from tests.processes.caddy import caddy
from tests.processes.forms import Visitor
from tests.processes.site import Site, free_port, wait_for

pytestmark = pytest.mark.processes


def test_caddy_logs_no_secret_while_the_site_is_stopped(tmp_path):
    port, log = free_port(), tmp_path / "caddy.log"
    with (
        caddy(tmp_path, port, [Site(tmp_path)]) as trust,
        Visitor(f"https://localhost:{port}", trust) as visitor,
    ):
        link = "/accounts/password/reset/key/1-s3cret/?next=s3cret"
        headers = dict.fromkeys(["Referer", "HX-Current-URL", "X-CSRFToken", "Cookie"], link)
        assert visitor.get(link, headers=headers).status_code in (502, 503)
        wait_for(lambda: "http.log.error" in log.read_text(), "Caddy to log the failure")
    assert "s3cret" not in log.read_text()


def test_caddy_lets_the_sites_own_503_through(tmp_path):
    port, site = free_port(), Site(tmp_path)
    site.start("--only", "web")
    try:
        with (tmp_path / "data" / "wordsite.sqlite3-restore").open("w") as restore:
            fcntl.flock(restore, fcntl.LOCK_EX)
            wait_for(lambda: site.health()["database"] == "restoring", "the site to notice")
            with (
                caddy(tmp_path, port, [site]) as trust,
                Visitor(f"https://localhost:{port}", trust) as visitor,
            ):
                reply = visitor.get("/")
    finally:
        site.stop()
    assert (reply.status_code, "being restored" in reply.text) == (503, True)
    assert {"retry-after", "x-request-id"} <= set(reply.headers)
