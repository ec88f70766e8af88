import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db.utils import ConnectionHandler

from tests.processes.site import PRODUCTION, Site
from wordsite import environment


def test_the_generated_key_is_private_and_kept(tmp_path):
    keys = {environment.secret_key(tmp_path, production=False) for _ in range(2)}
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600]
    assert keys == {(tmp_path / "secret-key").read_text().strip()}


def test_sqlites_log_shrinks_after_a_large_write(tmp_path, monkeypatch, django_db_blocker):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    site, restore = (
        ConnectionHandler({"default": environment.database(tmp_path)})["default"] for _ in range(2)
    )
    log = tmp_path / "wordsite.sqlite3-wal"
    with django_db_blocker.unblock():
        site.cursor().execute("CREATE TABLE stored (data)")
        restore.cursor().execute("INSERT INTO stored VALUES (zeroblob(20000000))")
        restore.close()
        assert log.stat().st_size > 20_000_000
        site.cursor().execute("INSERT INTO stored VALUES ('a heartbeat')")
        assert log.stat().st_size <= 8_000_000
        site.close()


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("WORDSITE_URL", "words.example.org", environment.public_url),
        ("WORDSITE_URL", "https://example.org/words/", environment.public_url),
        ("WORDSITE_URL", "https://example.org:port", environment.public_url),
        ("EMAIL_URL", "mail:hunter2@example.org", environment.mail),
        ("WORDSITE_PROXIES", "-1", lambda: environment.count("WORDSITE_PROXIES", 0)),
        ("WORDSITE_DEBUG", "maybe", lambda: environment.debug(production=False)),
        ("WORDSITE_GOOGLE_SECRET", "hunter2", environment.google),
        ("WORDSITE_DATA", "/dev/null/data", environment.data_folder),
    ],
)
def test_a_bad_setting_is_named_without_its_password(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refused:
        read()
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    "unsafe",
    [{"WORDSITE_SECRET_KEY": ""}, {"WORDSITE_SECRET_KEY": "short"}, {"WORDSITE_DEBUG": "1"}],
)
def test_production_refuses_to_start_with_an_unsafe_setting(tmp_path, unsafe):
    done = Site(tmp_path, PRODUCTION | unsafe).run("serve", check=False)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert next(iter(unsafe)) in line


def test_production_passes_djangos_deployment_checks(tmp_path):
    done = Site(tmp_path, PRODUCTION).run("check", "--deploy", "--fail-level=WARNING")
    assert "no issues (2 silenced)" in done.stdout  # HSTS for subdomains, and its preloading


def test_google_sign_in_appears_when_configured_and_the_policy_lets_it_leave(tmp_path):
    google = {"WORDSITE_GOOGLE_CLIENT_ID": "our-id", "WORDSITE_GOOGLE_SECRET": "our-secret"}
    page, target, policy = Site(tmp_path, google).python("""
import json
from django.core.management import call_command
from django.test import Client
call_command("migrate", verbosity=0)
page, reply = Client().get("/accounts/login/"), Client().post("/accounts/google/login/")
print(json.dumps([page.text, reply.url, page["Content-Security-Policy"]]))
""")
    assert "/accounts/google/login/" in page
    assert target.startswith("https://accounts.google.com/")
    assert "client_id=our-id" in target
    assert "https://accounts.google.com" in policy
