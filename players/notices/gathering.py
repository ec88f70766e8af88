"""Mails a player's notices of one kind as one message. Safe to run twice, late or at once."""

import logging
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import OperationalError, transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from core.batches import paced
from core.prepared import prepared
from players.models import Notice, Player
from players.notices.choices import choice_of
from players.notices.failures import AddressGone, NotSent, ServiceDown
from players.notices.mail import send_mail, verified_address
from players.notices.progress import showing_life
from players.notices.wording import Wording, as_read_by, kinds, wording_of

_QUIET = timedelta(minutes=10)  # A mail waits until no notice has come for this long,
_LONGEST_WAIT = timedelta(hours=1)  # or its first has waited this long,
_GAP = timedelta(hours=3)  # and never follows the last one sooner than this.
_RETRY_AFTER = timedelta(minutes=15)  # a failure, or a worker that was killed
_GIVE_UP_AFTER = timedelta(days=2)
_MOST_IN_A_RUN = 200  # so that a pile of mail keeps no push waiting
_log = logging.getLogger(__name__)


def address_for(player: Player, kind: str) -> str | None:
    """Where that kind is to be mailed, if anywhere."""
    address = verified_address(player) if player.is_active else None
    return address if address and choice_of(player, kind).mail else None


def hold(notices: Collection[Notice]) -> None:
    """Keep these for a later mail."""
    fresh = Notice.objects.filter(pk__in=[notice.pk for notice in notices], outcome="")
    fresh.filter(held_until=None, mailed_at=None).update(held_until=F("created_at") + _QUIET)


def mark_seen(player_id: int, kind: str, key_prefix: str) -> None:
    """The player has seen on a page what these notices tell, and needs no mail about it."""
    # Reading first spares most pages the write lock. A full disk must not stop the page.
    if _prepared_unseen.exists(player_id, kind, key_prefix):
        with suppress(OperationalError), transaction.atomic():
            _unseen(player_id, kind, key_prefix).update(seen=True)


def _unseen(player_id: int, kind: str, key_prefix: str) -> QuerySet[Notice]:
    unseen = Notice.objects.filter(player=player_id, kind=kind, seen=False)
    return unseen.filter(key__startswith=key_prefix)


_prepared_unseen = prepared(_unseen)


def mail_held(down: set[str]) -> None:
    """`down` names the services that this run has found to be down, and is added to."""
    due = Notice.objects.filter(held_until__lte=timezone.now()).values_list("player", "kind")
    for player_id, kind in showing_life(paced(list(due.distinct()[:_MOST_IN_A_RUN]))):
        if not (claimed := _claim(player_id, kind)) or "mail" in down:
            continue
        try:
            with as_read_by(claimed[0].player):
                _mail(claimed)
        except NotSent as error:
            _log.warning("Notice %d was not sent to mail: %s", claimed[-1].pk, error)
            if isinstance(error, AddressGone):
                _drop(claimed, Notice.Outcome.FAILED)
            elif isinstance(error, ServiceDown):
                down.add("mail")
        except Exception:
            _log.exception("Notice %d is put off", claimed[-1].pk)


@transaction.atomic
def _claim(player_id: int, kind: str) -> list[Notice]:
    """All that are held, oldest first, if they may be mailed now and no other worker has them."""
    [player], now = Player.objects.locked(player_id), timezone.now()
    theirs = player.notices.filter(kind=kind)
    held = list(theirs.exclude(held_until=None).order_by("created_at", "pk"))
    if not any(notice.held_until and notice.held_until <= now for notice in held):
        return []
    waits = [notice.mailed_at + _RETRY_AFTER for notice in held if notice.mailed_at]
    if last := theirs.filter(held_until=None).aggregate(at=Max("mailed_at"))["at"]:
        waits.append(last + _GAP)
    if waits and max(waits) > now:
        _rows(held).update(held_until=max(waits))
        return []
    _rows(held).update(held_until=now + _RETRY_AFTER, mailed_at=now)
    return held


def _mail(claimed: list[Notice]) -> None:
    player, kind, now = claimed[0].player, claimed[0].kind, timezone.now()
    if not (kind in kinds() and (address := address_for(player, kind))):
        _drop(claimed, Notice.Outcome.UNWANTED)
        return
    news = _still_news(claimed, now)
    if not news:
        return
    notices, parts = list(news), list(news.values())
    ready_at = min(notices[-1].created_at + _QUIET, notices[0].created_at + _LONGEST_WAIT)
    if ready_at > now:
        _rows(notices).update(held_until=ready_at, mailed_at=None)
        return
    if len(parts) > 1 and (summary := kinds()[kind].gathered):
        send_mail(notices[-1], summary(len(parts)), address, parts)
    else:
        send_mail(notices[-1], parts[-1], address)
    _rows(notices).update(held_until=None, outcome=Notice.Outcome.SENT)


def _still_news(claimed: list[Notice], now: datetime) -> dict[Notice, Wording]:
    """The wording of each that is worth a mail. The others are dropped."""
    stale = [notice for notice in claimed if notice.created_at < now - _GIVE_UP_AFTER]
    _drop(stale, Notice.Outcome.FAILED)
    unseen = [notice for notice in claimed if not notice.seen and notice not in stale]
    news = {notice: wording for notice in unseen if (wording := wording_of(notice))}
    _drop([notice for notice in claimed if notice not in news], Notice.Outcome.OUTDATED)
    return news


def _drop(notices: list[Notice], outcome: Notice.Outcome) -> None:
    """One that was pushed keeps the outcome of that."""
    _rows(notices).filter(outcome="", due_at=None).update(outcome=outcome)
    _rows(notices).update(held_until=None, mailed_at=None)


def _rows(notices: list[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for notice in notices])
