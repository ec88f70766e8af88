"""How long a turn still lasts, in words."""

from datetime import datetime

from django.utils.translation import ngettext

# Up to the default turn's length, hours say more than days.
_MOST_HOURS = 72


def time_left(deadline: datetime, now: datetime) -> str:
    """Rounded down, so that nobody is promised time that they do not have."""
    minutes = max(0, int((deadline - now).total_seconds()) // 60)
    hours = minutes // 60
    if hours > _MOST_HOURS:
        days = hours // 24
        return ngettext("%(count)d day left", "%(count)d days left", days) % {"count": days}
    if hours > 1:
        return ngettext("%(count)d hour left", "%(count)d hours left", hours) % {"count": hours}
    text = ngettext("%(count)d minute left", "%(count)d minutes left", minutes)
    return text % {"count": minutes}
