"""Reporting an opponent or a profile, and staff's verdicts."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.batches import delete_in_batches
from core.limits import Limit
from core.refusals import Refused
from games.models import Report, Seat
from games.services.chat import set_muted, tidy
from players.models import Player
from players.models.photo import Photo
from players.services import faces, suspension

KEPT_AFTER_DELETION = timedelta(days=90)
_REPORTS = Limit("reports", 10, 3600)


def report_opponent(seat: Seat, reason: str) -> None:
    """Put this game's chat before the staff, and mute it. A second report adds to the first."""
    reason = tidy(reason)
    if seat.other.player.is_bot:
        raise Refused(_("A computer opponent cannot be reported."), "is_bot")
    _REPORTS.spend(seat.player_id)
    with transaction.atomic():
        set_muted(seat, True)  # which locks the game, and so holds its chat still
        if any(
            one.deleted_at for one in Player.objects.locked(seat.player_id, seat.other.player_id)
        ):
            raise Refused(_("That account has been deleted, with its messages."), "account_deleted")
        messages = seat.game.chat.select_related("sender")
        report, _new = Report.objects.get_or_create(
            game=seat.game,
            reporter=seat.player,
            reported=seat.other.player,
            verdict=Report.Verdict.WAITING,
            defaults={"chat": [message.as_copy() for message in messages]},
        )
        _add_reason(report, reason)


def report_profile(reporter: Player, reported: Player, reason: str) -> None:
    """Put their photo and names before the staff. A second report of the same adds to the first."""
    reason = tidy(reason)
    if reporter == reported:
        raise Refused(_("You cannot report yourself."), "own_profile")
    _REPORTS.spend(reporter.pk)
    with transaction.atomic():
        suspension.lock_active(reporter, reported)
        reported.refresh_from_db()
        photo = Photo.objects.filter(player=reported).first()
        report, _new = Report.objects.get_or_create(
            game=None,
            reporter=reporter,
            reported=reported,
            verdict=Report.Verdict.WAITING,
            display_name=reported.display_name,
            photo=bytes(photo.picture) if photo else b"",
        )
        _add_reason(report, reason)


def _add_reason(report: Report, reason: str) -> None:
    if reason not in report.reason:
        report.reason = f"{report.reason}\n{reason}".strip()
        report.save(update_fields=["reason"])


def erase_expired() -> None:
    """Erase what reports still hold of accounts that were deleted `KEPT_AFTER_DELETION` ago."""
    long_ago = timezone.now() - KEPT_AFTER_DELETION
    delete_in_batches(Report.objects.filter(reported__deleted_at__lte=long_ago))
    # The verdict is the reported player's record, which the reporter's leaving must not clear.
    of_former = Report.objects.filter(reporter__deleted_at__lte=long_ago)
    of_former.exclude(chat=[], reason="").update(chat=[], reason="")


def dismiss(report: Report, judge: Player) -> None:
    _check_may_judge(report, judge)
    _give_verdict(report, Report.Verdict.DISMISSED, judge)


@transaction.atomic
def suspend(report: Report, judge: Player) -> None:
    """Shut the reported player out, which settles every report that waits against them."""
    _check_may_judge(report, judge)
    if not report.reported.deleted_at:
        suspension.suspend(report.reported, judge)
    # After the player's lock, so that two judges of two reports wait in turn. A refusal undoes all.
    _give_verdict(report, Report.Verdict.SUSPENDED, judge)
    _settle(report.reported.reports_against.all(), Report.Verdict.SUSPENDED, judge)


@transaction.atomic
def remove(report: Report, judge: Player, *, photo: bool, display_name: bool) -> None:
    """Take those off the profile, which settles every report that waits about the same."""
    _check_may_judge(report, judge)
    if not photo and not display_name:
        raise Refused(_("Tick what should be removed."), "nothing_chosen")
    [player] = Player.objects.locked(report.reported_id)
    if (player.is_staff or player.is_superuser) and not judge.is_superuser:
        raise Refused(_("Only a superuser can change a member of staff."), "staff_protected")
    _give_verdict(report, Report.Verdict.REMOVED, judge)
    alike = player.reports_against.filter(
        game=None, display_name=report.display_name, photo=bytes(report.photo)
    )
    _settle(alike, Report.Verdict.REMOVED, judge)
    faces.take_down(player, photo=photo, display_name=display_name)


def _check_may_judge(report: Report, judge: Player) -> None:
    if report.reported_id == judge.pk:
        raise Refused(_("You cannot judge a report against yourself."), "own_report")


def _give_verdict(report: Report, verdict: Report.Verdict, judge: Player) -> None:
    if not _settle(Report.objects.filter(pk=report.pk), verdict, judge):
        raise Refused(_("That report already has its verdict."), "already_judged")


def _settle(reports: QuerySet[Report], verdict: Report.Verdict, judge: Player) -> int:
    waiting = reports.filter(verdict=Report.Verdict.WAITING)
    return waiting.update(verdict=verdict, judged_by=judge, judged_at=timezone.now(), photo=b"")
