"""What needs no running site. tests/processes/test_doctor.py has the proxies."""

import socket
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from players.models import Heartbeat
from players.services import sending
from tests.players.notices.conftest import mailbox  # noqa: F401
from tests.processes.site import free_port
from wordsite.health import probe
from wordsite.health.doctor import examination, mail, site
from wordsite.health.doctor.wording import quoted
from wordsite.health.findings import Level


def doctor(*arguments):
    """Its faults, and all that it printed."""
    output, failed = StringIO(), False
    try:
        call_command("doctor", *arguments, stdout=output)
    except CommandError:
        failed = True
    lines = [" ".join(line.split()) for line in output.getvalue().splitlines()]
    faults = [line.removeprefix("fault ") for line in lines if line.startswith("fault")]
    assert failed == bool(faults)
    return faults, "\n".join(lines)


def test_mail_is_sent_only_when_asked_for(well, mailbox):  # noqa: F811
    faults, output = doctor()
    assert not faults
    assert "ok mail The server takes mail from" in output
    assert not mailbox.messages

    mailbox.refusal = "554 Relay access denied"
    [fault], _ = doctor("--mail-to", "host@example.org")
    assert fault == "mail The server refused the recipient: 554 Relay access denied"

    mailbox.refusal = None
    for _ in range(3):
        sending.note_failure("mail")
    assert not doctor("--mail-to", "host@example.org")[0]
    assert [message["To"] for message in mailbox.messages] == ["host@example.org"]
    with pytest.raises(CommandError, match="not an e-mail address"):
        call_command("doctor", "--mail-to", "host")


def test_a_mail_server_that_cannot_be_used_is_named(mailbox, settings):  # noqa: F811
    def found():
        [finding] = mail.check_mail(None)
        assert finding.level is Level.FAULT
        return finding.text

    settings.EMAIL_USE_TLS = True
    assert "STARTTLS" in found()
    settings.EMAIL_PORT = free_port()
    assert "Connection refused" in found()


def test_a_silent_server_does_not_hold_the_doctor_up(well, settings, monkeypatch):
    monkeypatch.setattr(examination, "_PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr(site, "check_database", list)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.PUBLIC_URL = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert "proxy The check had no answer in 0.3 seconds." in doctor()[0]


def test_a_stopped_site_a_wrong_clock_and_a_dead_broker_are_faults(well, settings):
    Heartbeat.objects.filter(part="web").update(at=timezone.now() - timedelta(minutes=1))
    Heartbeat.objects.filter(part="slow").update(at=timezone.now() + timedelta(hours=1))
    settings.REDIS_URL = f"redis://:hunter2@127.0.0.1:{free_port()}/0"
    faults, output = doctor()
    assert [fault.split()[0] for fault in faults] == ["web", "clock", "broker"]
    assert "behind the newest stored moment" in output
    assert "hunter2" not in output
    assert quoted("\x1b[2Jbad password hunter2") == " [2Jbad password …"


def test_migrations_that_wait_or_are_unknown_are_faults(db):
    applied = MigrationRecorder.Migration.objects
    applied.filter(app="players", name__startswith="0012").delete()
    assert [one.text for one in site.check_database()] == [
        "It lacks 1 of this release's migrations."
    ]
    applied.create(app="players", name="9999_later")
    assert [one.text for one in site.check_database()] == ["A later release has used it."]


def test_the_probe_tells_a_stranger_nothing(db, client, travel):
    address = probe.address()
    assert (
        client.get(address, headers={"Host": "a.example"}).json()["arrival"]["host"] == "a.example"
    )
    plain = client.get("/healthz").json()
    for forged in (address + "x", "/healthz?probe=", "/healthz?probe=::", "/healthz?probe=%00é"):
        assert client.get(forged).json() == plain
    travel(timedelta(hours=2))
    assert "arrival" not in client.get(address).json()
