"""One running site in production, examined through good and bad proxies, and then scraped."""

import secrets
import ssl
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx
import pytest

from tests.players.notices.conftest import mailbox  # noqa: F401
from tests.processes.caddy import caddy
from tests.processes.site import are_gone, free_port, scratch_site, wait_for
from tests.wordsite.health.test_metrics import BEARER, TOKEN, samples
from wordsite.health.doctor import proxy
from wordsite.health.findings import Level

pytestmark = pytest.mark.processes


class _Forwarder(BaseHTTPRequestHandler):
    def do_GET(self):
        options = self.server.options
        forwarded = f"{self.headers.get('X-Forwarded-For', '')}, 127.0.0.1".strip(", ")
        headers = dict(self.headers) | {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
        headers = {name: it for name, it in (headers | options["headers"]).items() if it}
        upstream = HTTPConnection("127.0.0.1", options["upstream"], timeout=3)
        with suppress(OSError):
            upstream.request("GET", self.path, headers=headers)
            reply = upstream.getresponse()
            held = reply.read() if options["buffers"] else b""
            self.send_response_only(reply.status)
            self.send_header("Date", options["date"] or self.date_time_string())
            self.end_headers()
            self.wfile.write(held)
            while piece := reply.read1():
                self.wfile.write(piece)
        upstream.close()

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_error(413)


@contextmanager
def home_made_proxy(site, port, headers=None, buffers=False, date=None):
    """It borrows the certificate that Caddy made."""
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*(next(site.folder.rglob(f"localhost.{end}")) for end in ("crt", "key")))
    with ThreadingHTTPServer(("127.0.0.1", port), _Forwarder) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.options = {
            "upstream": site.port,
            "headers": headers or {},
            "buffers": buffers,
            "date": date,
        }
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


@pytest.fixture
def site(tmp_path, head_start, mailbox, settings):  # noqa: F811
    settings.PUBLIC_URL, settings.PRODUCTION = f"https://localhost:{free_port()}", True
    settings.SECRET_KEY = secrets.token_hex()
    production = {
        "WORDSITE_URL": settings.PUBLIC_URL,
        "WORDSITE_SECRET_KEY": settings.SECRET_KEY,
        "WORDSITE_METRICS_TOKEN": TOKEN,
        "EMAIL_URL": f"smtp://127.0.0.1:{settings.EMAIL_PORT}",
    }
    with scratch_site(tmp_path, production) as site:
        head_start(site).start("--only", "web", "--web-processes", "2")
        yield site


def test_the_doctor_and_the_metrics_of_a_running_site(site, settings, monkeypatch):
    port = int(settings.PUBLIC_URL.rpartition(":")[2])

    def amiss(**options):
        with home_made_proxy(site, port, **options):
            return " ".join(one.text for one in proxy.check_proxy() if one.level > Level.OK)

    with caddy(site.folder, port, [site]):
        assert "is not trusted" in next(proxy.check_proxy()).text
        site.env["SSL_CERT_FILE"] = str(next(site.folder.rglob("root.crt")))
        done = site.run("doctor", check=False)
    print(done.stdout, done.stderr)
    verdicts = {tuple(line.split()[:2]) for line in done.stdout.splitlines()}
    well = ["address", "headers", "stream", "uploads", "clock", "mail", "database", "web"]
    assert verdicts >= {("ok", topic) for topic in well}
    assert {topic for level, topic in verdicts if level == "fault"} == {"workers"}  # None runs.
    assert done.returncode == 1
    assert not any(secret in done.stdout + done.stderr for secret in (settings.SECRET_KEY, TOKEN))

    monkeypatch.setenv("SSL_CERT_FILE", site.env["SSL_CERT_FILE"])
    assert "cannot be reached" in next(proxy.check_proxy()).text
    # This proxy lets no upload through, and has no other flaw until it is given one.
    assert amiss() == "An upload of 15 MB is answered with status 413, so large photos may fail."
    dropped = amiss(
        headers=dict.fromkeys(["Host", "X-Forwarded-For", "X-Forwarded-Proto", "Authorization"])
    )
    for harm in ("links in mail", "redirects to itself", "share one rate limit", "API's tokens"):
        assert harm in dropped
    assert "can forge" in amiss(headers={"X-Forwarded-For": "192.0.2.1"})
    assert "gains 2" in amiss(headers={"X-Forwarded-For": "127.0.0.1, 127.0.0.1"})
    assert "seconds ahead of the date" in amiss(date="Mon, 01 Jan 2024 00:00:00 GMT")
    with monkeypatch.context() as patch:
        patch.setattr(proxy, "TIMEOUT_SECONDS", 2)
        assert "/live/stream brought no event" in amiss(buffers=True)
    settings.SECRET_KEY = secrets.token_hex()
    assert "does not know this command's secret key" in amiss()

    _check_that_every_web_process_is_counted(site)


def _check_that_every_web_process_is_counted(site):
    untrusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # which is quick to make

    def get(path, headers):
        return httpx.get(
            site.url + path, headers=headers, trust_env=False, verify=untrusting, timeout=60
        )

    def visit_and_count():
        for _ in range(5):
            assert get("/offline/", {"X-Forwarded-Proto": "https"}).status_code == 200
        found = samples(get("/metrics", BEARER).text)
        return found["request_duration_seconds_count", "/offline/", "2xx"]

    first, second = site.processes("web")
    for visits, (stopped, working) in zip((5, 10), [(first, second), (second, first)], strict=True):
        stopped.suspend()
        working.resume()
        assert visit_and_count() == visits
    first.kill()
    second.kill()
    wait_for(lambda: are_gone([first, second]), "the web processes to end")
    assert visit_and_count() == 15
    assert len(list(site.folder.rglob("histogram_*.db"))) == 2
