from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.models import Notice
from players.notices.wording import Wording, words
from puzzles.streaks import streak_of
from puzzles.summary import unfinished_date
from puzzles.visitors import Visitor


@words(Notice.Kind.STREAK)
def _streak_about_to_lapse(notice: Notice) -> Wording | None:
    now = timezone.now()
    streak = streak_of(notice.player, now)
    if notice.key != str(streak.today) or not streak.at_stake or not streak.current:
        return None
    title = ngettext(
        "Your Wordif streak of %(days)d day ends at midnight",
        "Your Wordif streak of %(days)d days ends at midnight",
        streak.current,
    ) % {"days": streak.current}
    if unfinished := unfinished_date(Visitor(notice.player), now):
        body = _("Finish the puzzle that you began to keep it going.")
    else:
        body = _("Today’s puzzle is waiting, and takes a few minutes.")
    return Wording(title, body, reverse("puzzles:puzzle", args=[unfinished or streak.today]))
