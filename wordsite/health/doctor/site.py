"""Checks the settings, the database, the broker, and the state that the staff's page shows."""

import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from games.models import Move
from players.models import Heartbeat, Player
from players.services.outages import LONGEST_HICCUP
from wordsite.backups import schema
from wordsite.backups.lock import is_restoring
from wordsite.health.doctor.wording import (
    TIMEOUT_SECONDS,
    cause_of,
    clock_against,
    fault,
    fine,
    warning,
)
from wordsite.health.findings import Finding, findings_in, roughly
from wordsite.health.state import read_state

_SHORTEST_TOKEN = 20
_SAME_SETTINGS = "check that this command has the site's own WORDSITE_DATA and DATABASE_URL"


def check_settings() -> Iterator[Finding]:
    folder = settings.DATA_DIR
    if folder.stat().st_uid != os.geteuid():
        yield warning(
            "settings",
            f"The data folder {folder} belongs to another user.",
            "Run commands as the site's user, or it may not be able to write the files they make.",
        )
    else:
        yield fine("settings", f"The data folder is {folder}.")
    if settings.DEBUG:
        yield warning("settings", "Error pages show the site's insides.", "Unset WORDSITE_DEBUG.")
    if 0 < len(settings.METRICS_TOKEN) < _SHORTEST_TOKEN:
        yield warning(
            "settings",
            "WORDSITE_METRICS_TOKEN is short enough to guess.",
            "Make one with `openssl rand -hex 32`.",
        )


def check_broker() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        return
    import redis

    waits = dict.fromkeys(["socket_timeout", "socket_connect_timeout"], TIMEOUT_SECONDS)
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **waits) as client:
            client.ping()
    except redis.RedisError as error:
        text = f"Redis cannot be used: {cause_of(error)}."
        yield fault("broker", text, "Start Redis, or correct REDIS_URL.")
    else:
        yield fine("broker", "Redis answers.")


def check_database() -> Iterator[Finding]:
    try:
        if unusable := _unusable():
            yield unusable
            return
        yield from _state()
        yield from _clock()
        if not Player.objects.filter(is_superuser=True, is_active=True).exists():
            yield warning("admin", "The site has no superuser.", "Run `wordsite createsuperuser`.")
    except Error as error:
        text = f"It cannot be used: {cause_of(error)}."
        yield fault("database", text, f"See that it runs, and {_SAME_SETTINGS}.")


def _unusable() -> Finding | None:
    # Connecting would make SQLite's file, in what may be the wrong folder.
    is_missing = (
        connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists()
    )
    if not is_missing and is_restoring():
        return fault("database", "A backup is being restored.", "Wait for that to end.")
    applied, known = set() if is_missing else schema.applied_migrations(), schema.known_migrations()
    if not applied:
        return fault("database", "It is empty.", f"Start `wordsite serve`, or {_SAME_SETTINGS}.")
    if applied - known:
        return fault(
            "database",
            "A later release has used it.",
            "Install that release again, or restore the backup from before the upgrade.",
        )
    if known - applied:
        return fault(
            "database",
            f"It lacks {len(known - applied)} of this release's migrations.",
            "Restart `wordsite serve`, which makes a backup and migrates.",
        )
    return None


def _state() -> Iterator[Finding]:
    state = read_state(timezone.now())
    findings = findings_in(state)
    backup_age = roughly(state.at - (state.last_backup or state.at))
    if_well = {
        "database": "It is up to date, and takes writes.",
        "disk": f"{filesizeformat(state.disk.free)} is free.",
        "workers": "All are at work.",
        "backup": f"The last was made {backup_age} ago.",
    }
    for topic, text in if_well.items():
        yield from [one for one in findings if one.topic == topic] or [fine(topic, text)]
    yield from (one for one in findings if one.topic not in if_well)

    web = Heartbeat.objects.filter(part=Heartbeat.Part.WEB).first()
    if web and state.at - web.at <= LONGEST_HICCUP:
        yield fine("web", "A web process is running.")
    else:
        mend = f"Start `wordsite serve`, or {_SAME_SETTINGS}."
        yield fault("web", "No web process has shown life in the last 30 seconds.", mend)


def _clock() -> Iterator[Finding]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT clock_timestamp()")
            yield clock_against("the database's", _seconds_since(cursor.fetchone()[0]))
    moments = [
        *Heartbeat.objects.values_list("at", flat=True),
        *Move.objects.order_by("-pk").values_list("made_at", flat=True)[:1],
    ]
    if moments:  # Only one that lies in the future says anything about the clock.
        yield clock_against("the newest stored moment", min(0, _seconds_since(max(moments))))


def _seconds_since(moment: datetime) -> float:
    return (timezone.now() - moment).total_seconds()
