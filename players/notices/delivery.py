"""Drains the notices that are due. Safe to run twice, late, or in several workers at once."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.db.models import Case, F, QuerySet, Value, When
from django.utils import timezone

from core.batches import delete_in_batches, paced
from players.accounts.device_sessions import signed_in_devices
from players.models import Notice, PushDevice
from players.notices import gathering
from players.notices.choices import choice_of
from players.notices.devices import push_service_of
from players.notices.failures import AddressGone, NotSent, ServiceDown
from players.notices.mail import send_mail, verified_address
from players.notices.progress import showing_life
from players.notices.push import send_push
from players.notices.wording import Wording, as_read_by, kinds, wording_of
from players.services import sending

_BATCH = 200
_MAX_TRIES = 30  # which take about a day
_CLAIMED_FOR = timedelta(minutes=5)  # after which a killed worker's notice is due again
_KEPT_FOR = timedelta(days=30)  # longer than any sweep could write the same key again
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Target:
    """A mailbox or a device."""

    name: str
    service: str
    send: Callable[[Wording], None]


def send_due() -> None:
    down: set[str] = set()  # A service that hangs costs a run one timeout, not one a notice.
    for notice, targets in showing_life(_due()):
        if targets and _claim(notice):
            _try(notice, targets, down)
    gathering.mail_held(down)


def _due() -> Iterator[tuple[Notice, list[_Target]]]:
    due = Notice.objects.select_related("player").order_by("due_at", "pk")
    due = due.prefetch_related(
        "player__notice_choices", "player__push_devices", "player__emailaddress_set"
    )
    now = timezone.now()
    while batch := list(due.filter(due_at__lte=now)[:_BATCH]):
        targets = {notice: _targets(notice) for notice in batch}
        gathering.hold([notice for notice in batch if not notice.tries and _is_gathered(notice)])
        idle = [notice.pk for notice in batch if not targets[notice]]
        _set_aside(Notice.objects.filter(pk__in=idle, due_at__lte=now))
        yield from paced(targets.items())


def forget_old() -> None:
    delete_in_batches(Notice.objects.filter(created_at__lt=timezone.now() - _KEPT_FOR))


def _is_gathered(notice: Notice) -> bool:
    """Whether it is to go by mail, later and with others of its kind."""
    kind = kinds().get(notice.kind)
    return bool(kind and kind.is_gathered and gathering.address_for(notice.player, notice.kind))


def _set_aside(notices: QuerySet[Notice]) -> None:
    """These go nowhere now. One that is held gets its outcome with its mail."""
    unwanted = When(held_until=None, outcome="", then=Value(Notice.Outcome.UNWANTED))
    notices.update(due_at=None, outcome=Case(unwanted, default=F("outcome")))


def _targets(notice: Notice) -> list[_Target]:
    player, kind = notice.player, kinds().get(notice.kind)
    if not (kind and player.is_active):
        return []
    choice = choice_of(player, notice.kind)
    targets = [
        _Target(f"device {device.pk}", service, partial(_push, device))
        for device in signed_in_devices(player)
        if choice.push and (service := push_service_of(device.endpoint))
    ]
    if choice.mail and not kind.is_gathered and (address := verified_address(player)):
        targets.append(_Target("mail", "mail", partial(send_mail, notice, address=address)))
    return targets


def _push(device: PushDevice, wording: Wording) -> None:
    try:
        send_push(device, wording)
    except AddressGone:
        PushDevice.objects.filter(pk=device.pk).delete()
        raise
    except NotSent:
        sending.note_failure("push")
        raise
    sending.note_success("push")


def _claim(notice: Notice) -> bool:
    """Whether this worker was the one to take the notice."""
    unclaimed = Notice.objects.filter(pk=notice.pk, due_at=notice.due_at, tries=notice.tries)
    notice.tries += 1
    return bool(unclaimed.update(due_at=timezone.now() + _CLAIMED_FOR, tries=notice.tries))


def _try(notice: Notice, targets: list[_Target], down: set[str]) -> None:
    try:
        with as_read_by(notice.player):
            outcome = _send(notice, targets, down)
    except Exception:
        _log.exception("Notice %d is put off", notice.pk)
        outcome = None
    if outcome == Notice.Outcome.FAILED and kinds()[notice.kind].is_gathered:
        gathering.hold([notice])  # Every device has proved to be gone, so mail may take over.
    if outcome is None and notice.tries < _MAX_TRIES:
        notice.due_at = timezone.now() + timedelta(minutes=min(2 ** (notice.tries - 1), 60))
    else:
        notice.due_at, notice.outcome = None, outcome or Notice.Outcome.FAILED
    Notice.objects.filter(pk=notice.pk).update(due_at=notice.due_at, outcome=notice.outcome)


def _send(notice: Notice, targets: list[_Target], down: set[str]) -> Notice.Outcome | None:
    """How the notice ended, or None if it is to be tried again."""
    wording = wording_of(notice)
    if wording is None:
        return Notice.Outcome.OUTDATED
    waiting = [target for target in targets if target.name not in notice.reached]
    settled = [_send_to(target, notice, wording, down) for target in waiting]
    if not all(settled):
        return None
    return Notice.Outcome.SENT if notice.reached else Notice.Outcome.FAILED


def _send_to(target: _Target, notice: Notice, wording: Wording, down: set[str]) -> bool:
    """False if this target is worth another try."""
    if target.service in down:
        return False
    try:
        target.send(wording)
    except NotSent as error:
        _log.warning("Notice %d was not sent to %s: %s", notice.pk, target.name, error)
        if isinstance(error, ServiceDown):
            down.add(target.service)
        return isinstance(error, AddressGone)
    notice.reached.append(target.name)
    Notice.objects.filter(pk=notice.pk).update(reached=notice.reached)
    return True
