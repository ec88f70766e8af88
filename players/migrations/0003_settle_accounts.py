import json
import zlib
from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.core.signing import b64_decode
from django.db import migrations
from django.db.models import F
from django.utils import timezone


def _settle_addresses(apps: Any, editor: Any) -> None:
    """An address stays with whoever confirmed it, or else with whoever signed in last.

    The others keep their name, their password and the address as an unconfirmed one.
    """
    players = apps.get_model("players", "Player").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    confirmed_by = dict(addresses.filter(verified=True).values_list("email", "user"))
    sharing = defaultdict(list)
    by_last_use = players.exclude(email="").order_by(F("last_login").desc(nulls_last=True), "pk")
    for pk, email in by_last_use.values_list("pk", "email"):
        sharing[email.lower()].append(pk)
    spared = []
    for email, ids in sharing.items():
        for pk in set(ids) - {confirmed_by.get(email, ids[0])}:
            spared += ids
            own = addresses.filter(user=pk)
            if other := own.filter(verified=True).order_by("-primary", "pk").first():
                own.exclude(pk=other.pk).update(primary=False)
                own.filter(pk=other.pk).update(primary=True)
            main = not own.filter(primary=True).exists()
            own.update_or_create(
                user_id=pk, email=email, defaults={"primary": True} if main else {}
            )
            players.filter(pk=pk).update(email=other.email if other else "")
    # Sign-ups that were never finished get a month, as nobody was told that they would expire.
    unconfirmed = addresses.filter(primary=True, verified=False).values("user")
    unfinished = players.filter(last_login=None, pk__in=unconfirmed).exclude(pk__in=spared)
    unfinished.update(confirm_by=timezone.now() + timedelta(days=30))


def _date_suspensions(apps: Any, editor: Any) -> None:
    suspended = apps.get_model("players", "Player").objects.filter(
        is_active=False, deleted_at=None, bot_level=None
    )
    suspended.update(suspended_at=timezone.now())


def _tie_devices(apps: Any, editor: Any) -> None:
    devices = apps.get_model("players", "PushDevice").objects
    if not devices.update(session_key="ended"):
        return
    sessions = apps.get_model("sessions", "Session").objects.order_by("expire_date")
    for key, signed in sessions.values_list("pk", "session_data").iterator():
        if device := _contents(signed).get("push_device"):
            devices.filter(pk=device).update(session_key=key)


def _contents(signed: str) -> Any:
    """Without checking the signature, as a backup may be migrated under another secret key."""
    text = signed.partition(":")[0].encode()
    try:
        packed = text.startswith(b".")
        return json.loads(zlib.decompress(b64_decode(text[1:])) if packed else b64_decode(text))
    except (ValueError, zlib.error):
        return {}


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("players", "0002_accounts"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (_settle_addresses, _date_suspensions, _tie_devices)
    ]
