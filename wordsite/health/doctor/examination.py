"""Runs the checks side by side, and waits only so long for any."""

import threading
import time
from collections.abc import Callable, Iterable
from functools import partial

from django.db import connection

from wordsite.health.doctor import mail, proxy, site
from wordsite.health.doctor.wording import cause_of, fault
from wordsite.health.findings import Finding

_PATIENCE_SECONDS = 15
_Check = Callable[[], Iterable[Finding]]


def examine(mail_to: str | None) -> list[Finding]:
    checks: dict[str, _Check] = {
        "settings": site.check_settings,
        "database": site.check_database,
        "broker": site.check_broker,
        "mail": partial(mail.check_mail, mail_to),
        "proxy": proxy.check_proxy,
    }
    found: dict[str, list[Finding]] = {topic: [] for topic in checks}
    # Daemons, since no timeout ends a name's look-up, or a server that answers a byte at a time.
    threads = {
        topic: threading.Thread(target=_run, args=[topic, check, found[topic]], daemon=True)
        for topic, check in checks.items()
    }
    deadline = time.monotonic() + _PATIENCE_SECONDS
    for thread in threads.values():
        thread.start()
    for topic, thread in threads.items():
        thread.join(max(0, deadline - time.monotonic()))
        if thread.is_alive():
            text = f"The check had no answer in {_PATIENCE_SECONDS} seconds."
            found[topic] = [*found[topic], fault(topic, text, f"See what holds up the {topic}.")]
    if mail_to:  # The test message is newer than any failure that the database has on record.
        found["database"] = [one for one in found["database"] if one.topic != "mail"]
    return [finding for findings in found.values() for finding in findings]


def _run(topic: str, check: _Check, found: list[Finding]) -> None:
    try:
        for finding in check():
            found.append(finding)  # A check that then hangs keeps what it has found.
    except Exception as error:
        found.append(fault(topic, f"The check failed: {cause_of(error)}.", "Mend that cause."))
    finally:
        connection.close()
