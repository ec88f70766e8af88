"""What a production site trusts, and claims, with nothing but the required settings."""

import shutil
import subprocess

import httpx
import pytest

from tests.conftest import go_without
from tests.processes.site import PRODUCTION, Site, free_port, is_listening, wait_for

pytestmark = pytest.mark.processes

AS_THE_PROXY_SENDS = {
    "Host": "words.example.org",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-For": "192.0.2.1",
    "Origin": "https://words.example.org",
    "Cookie": f"csrftoken={'a' * 32}",
}


@pytest.fixture(scope="module")
def visitor(tmp_path_factory, head_start):
    site = head_start(Site(tmp_path_factory.mktemp("site"), PRODUCTION))
    try:
        site.start("--only", "web")
        options = {"headers": AS_THE_PROXY_SENDS, "trust_env": False, "timeout": 60}
        with httpx.Client(base_url=site.url, **options) as client:
            yield client
    finally:
        site.stop()


def test_a_lookalike_header_does_not_escape_the_limit_on_passwords(visitor):
    def guess(number):
        form = {"login": f"player{number}", "password": "wrong", "csrfmiddlewaretoken": "a" * 32}
        forged = {"X_Forwarded_For": f"198.51.100.{number}"}
        return (
            "password is wrong" in visitor.post("/accounts/login/", data=form, headers=forged).text
        )

    assert [guess(number) for number in range(11)] == [True] * 10 + [False]


def test_hsts_claims_this_host_only(visitor):
    assert visitor.get("/privacy/").headers["Strict-Transport-Security"] == "max-age=31536000"


@pytest.fixture
def tls_redis(tmp_path):
    """A Redis whose certificate is for `localhost`, and signed by itself."""
    if not (shutil.which("redis-server") and shutil.which("openssl")):
        go_without("This needs redis-server and openssl on the PATH")
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run(make.split() + names, cwd=tmp_path, check=True, capture_output=True)
    port = free_port()
    serve = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    files = ["--tls-cert-file", "cert.pem", "--tls-key-file", "key.pem", "--save", ""]
    with subprocess.Popen(serve.split() + files, cwd=tmp_path, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: is_listening(port), "Redis")
            yield port
        finally:
            server.kill()


CONNECT = """
import json
from wordsite.celery import app
try:
    said = app.connection_for_write().default_channel.client.ping()
except Exception as error:
    said = str(error)
print(json.dumps(said))
"""


@pytest.mark.parametrize(
    ("host", "trusted", "answer"),
    [
        ("localhost", False, "certificate verify failed"),
        ("127.0.0.1", True, "mismatch"),
        ("localhost", True, "True"),
    ],
)
def test_redis_over_tls_must_prove_who_it_is(tmp_path, tls_redis, host, trusted, answer):
    trust = {"SSL_CERT_FILE": str(tmp_path / "cert.pem")} if trusted else {}
    site = Site(tmp_path, {"REDIS_URL": f"rediss://{host}:{tls_redis}/0"} | trust)
    assert answer in str(site.python(CONNECT))
