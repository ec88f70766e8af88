from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.models import Notice
from players.notices.wording import Wording, words
from puzzles.display.addresses import address_of
from puzzles.display.summary import unfinished_attempt
from puzzles.models.notice_kinds import NoticeKind
from puzzles.queries.streaks import streak_of
from puzzles.queries.visitors import Visitor
from puzzles.rules.languages import ENGLISH
from puzzles.services.reminders import language_reminded_of, reminder_key


@words(NoticeKind.STREAK, place=70)
def _streak_about_to_lapse(notice: Notice) -> Wording | None:
    now, language = timezone.now(), language_reminded_of(notice)
    streak = streak_of(language, notice.player, now)
    if (
        notice.key != reminder_key(language, streak.today)
        or not streak.at_stake
        or not streak.current
    ):
        return None
    title = ngettext(
        "Your Wordif streak of %(days)d day ends at midnight",
        "Your Wordif streak of %(days)d days ends at midnight",
        streak.current,
    ) % {"days": streak.current}
    if language is not ENGLISH:
        title += f" ({language.name})"
    if unfinished := unfinished_attempt(language, Visitor(notice.player), now):
        body = _("Finish the puzzle that you began to keep it going.")
    else:
        body = _("Today’s puzzle is waiting, and takes a few minutes.")
    day = unfinished.date if unfinished else streak.today
    return Wording(title, body, address_of(language, day, streak.today))
