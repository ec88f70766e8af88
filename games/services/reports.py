"""Reporting an opponent, and staff's verdicts."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Report, Seat
from games.services.chat import set_muted, tidy
from players.limits import Limit
from players.models import Player
from players.refusals import Refused

_REPORTS = Limit("reports", 10, 3600)


def report_opponent(seat: Seat, reason: str) -> None:
    """Put this game's chat before the staff, and mute it. A second report adds to the first."""
    reason = tidy(reason)
    if seat.other.player.is_bot:
        raise Refused(_("A computer opponent cannot be reported."))
    _REPORTS.spend(seat.player_id)
    with transaction.atomic():
        set_muted(seat, True)
        report, _new = Report.objects.get_or_create(
            game=seat.game,
            reporter=seat.player,
            reported=seat.other.player,
            verdict=Report.Verdict.WAITING,
        )
        if reason not in report.reason:
            report.reason = f"{report.reason}\n{reason}".strip()
            report.save(update_fields=["reason"])


def dismiss(report: Report, judge: Player) -> None:
    _give_verdict(report, Report.Verdict.DISMISSED, judge)


@transaction.atomic
def suspend(report: Report, judge: Player) -> None:
    """Shut the reported player out, which settles every report that waits against them."""
    [reported] = Player.objects.locked(report.reported_id)
    if reported.is_staff and not judge.is_superuser:
        raise Refused(_("Only a superuser can suspend a member of staff."))
    _give_verdict(report, Report.Verdict.SUSPENDED, judge)
    reported.is_active = False
    reported.save(update_fields=["is_active"])
    _settle(reported.reports_against.all(), Report.Verdict.SUSPENDED, judge)


def _give_verdict(report: Report, verdict: Report.Verdict, judge: Player) -> None:
    if report.reported_id == judge.pk:
        raise Refused(_("You cannot judge a report against yourself."))
    if not _settle(Report.objects.filter(pk=report.pk), verdict, judge):
        raise Refused(_("That report already has its verdict."))


def _settle(reports: QuerySet[Report], verdict: Report.Verdict, judge: Player) -> int:
    waiting = reports.filter(verdict=Report.Verdict.WAITING)
    return waiting.update(verdict=verdict, judged_by=judge, judged_at=timezone.now())
