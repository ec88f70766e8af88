"""Judges the site's state, and says what to mend. `Backticks` mark what a host types."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from wordsite.health.state import State

_BACKUP_EVERY = timedelta(days=2)  # One night may be missed.
_FULL, _LOW = 100 * 2**20, 2**30
_FAILING_RUN = 3  # Fewer can be mistyped addresses.


class Level(IntEnum):
    OK = 0
    WARNING = 1
    FAULT = 2


@dataclass(frozen=True)
class Finding:
    topic: str
    level: Level
    text: str
    mend: str = ""


def findings_in(state: State) -> list[Finding]:
    """All that is amiss, the worst first."""
    judges = (_database, _disk, _workers, _queues, _sending, _puzzle, _backup)
    return sorted((one for judge in judges for one in judge(state)), key=lambda one: -one.level)


def worst(findings: Iterable[Finding]) -> Level:
    return max((finding.level for finding in findings), default=Level.OK)


def roughly(span: timedelta) -> str:
    seconds = max(0, int(span.total_seconds()))
    if seconds >= 2 * 86400:
        return ngettext("%d day", "%d days", seconds // 86400) % (seconds // 86400)
    if seconds >= 2 * 3600:
        return ngettext("%d hour", "%d hours", seconds // 3600) % (seconds // 3600)
    if seconds >= 60:
        return ngettext("%d minute", "%d minutes", seconds // 60) % (seconds // 60)
    return ngettext("%d second", "%d seconds", seconds) % seconds


def _database(state: State) -> Iterator[Finding]:
    if state.trouble:
        yield Finding(
            "database",
            Level.FAULT,
            _("Nothing can be saved: %(cause)s.") % {"cause": state.trouble},
            _("Look at the database’s disk, its permissions and its log."),
        )


def _disk(state: State) -> Iterator[Finding]:
    # An upgrade or a restore can need the database's size again.
    if (free := state.disk.free) < max(_LOW, state.database_size):
        yield Finding(
            "disk",
            Level.FAULT if free < _FULL else Level.WARNING,
            _("The disk has only %(size)s free.") % {"size": filesizeformat(free)},
            _("Remove old backups and logs, or enlarge the disk."),
        )


def _workers(state: State) -> Iterator[Finding]:
    stalled = [name for name, pulse in state.workers.items() if pulse.stalled]
    if len(stalled) == len(state.workers):
        yield Finding(
            "workers",
            Level.FAULT,
            _("No worker has finished anything for five minutes."),
            _("Check that `wordsite serve` runs with `beat`, and can reach its broker."),
        )
        return
    for name in stalled:
        yield Finding(
            "workers",
            Level.FAULT,
            _("The `%(name)s` worker has finished nothing for five minutes.") % {"name": name},
            _("Read the site’s log, then restart `wordsite serve`."),
        )


def _queues(state: State) -> Iterator[Finding]:
    for queue in state.queues:
        if queue.oldest and queue.is_late and not state.workers[queue.worker].stalled:
            values = {"queue": queue.title, "time": roughly(queue.oldest), "name": queue.worker}
            yield Finding(
                "queues",
                Level.WARNING,
                _("%(queue)s: the oldest has waited %(time)s.") % values,
                _("Look for errors in the site’s log. If there are none, add a `%(name)s` worker.")
                % values,
            )


def _sending(state: State) -> Iterator[Finding]:
    if settings.PRODUCTION and "console" in settings.EMAIL_BACKEND:
        yield Finding(
            "mail",
            Level.FAULT,
            _("Mail is only printed, so nobody can sign up."),
            _("Set `EMAIL_URL`, and restart the site."),
        )
    if (run := state.unsent["mail"].in_a_row) >= _FAILING_RUN:
        yield Finding(
            "mail",
            Level.FAULT,
            _("The last %(count)d tries to send mail failed.") % {"count": run},
            _("Run `wordsite doctor --mail-to` with your own address."),
        )
    # A warning only, since one browser's broken subscription can fail again and again.
    if (run := state.unsent["push"].in_a_row) >= _FAILING_RUN:
        yield Finding(
            "push",
            Level.WARNING,
            _("The last %(count)d tries to send a push failed.") % {"count": run},
            _("Check that the firewall lets https out. The site’s log has each cause."),
        )


def _puzzle(state: State) -> Iterator[Finding]:
    if codes := ", ".join(state.puzzle_missing_in):
        yield Finding(
            "puzzle",
            Level.WARNING,
            _("A Wordif puzzle for today is missing in: %(codes)s.") % {"codes": codes},
            _("If it stays so for a few minutes, add one in the puzzle calendar."),
        )


def _backup(state: State) -> Iterator[Finding]:
    if not state.last_backup:
        text = _("No backup has been made.")
    elif (age := state.at - state.last_backup) > _BACKUP_EVERY:
        text = _("The last backup was made %(time)s ago.") % {"time": roughly(age)}
    else:
        return
    mend = _("Have `wordsite nightly_backup` run each night.")
    yield Finding("backup", Level.WARNING, text, mend)
