"""Finds the streaks that will lapse at midnight."""

from datetime import date, datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q

from core.batches import batches
from players.models import Notice, Player, Vacation
from players.notices.outbox import notify_all
from players.services.time_zones import zone_names
from puzzles.models import Record
from puzzles.models.notice_kinds import NoticeKind
from puzzles.queries.streaks import streaks_of
from puzzles.rules.languages import ENGLISH, LANGUAGES, Language

_REMINDER_HOUR = 20
# A streak outlives its last win only across excused dates. After this many, nobody is reminded.
_LONGEST_GAP = timedelta(days=14)
_BATCH = 200


def remind_of_streaks(now: datetime) -> None:
    """Look once each evening at every recent winner, and tell those who have yet to play."""
    local_times = {name: now.astimezone(ZoneInfo(name or "UTC")) for name in {"", *zone_names()}}
    evening = {name: at.date() for name, at in local_times.items() if at.hour >= _REMINDER_HOUR}
    for day, language in product(set(evening.values()), LANGUAGES.values()):
        back = Vacation.objects.filter(last_day__range=(day - _LONGEST_GAP, day))
        unchecked = Record.objects.filter(
            Q(last_won__gte=day - _LONGEST_GAP) | Q(player__in=back.values("player")),
            language=language.code,
            player__is_active=True,
            player__time_zone__in=[name for name in evening if evening[name] == day],
        ).exclude(checked_on__gte=day)
        everyone = list(unchecked.order_by("player").values_list("player", flat=True))
        for ids in batches(everyone, _BATCH):
            with transaction.atomic():
                # A player who moved west may still be a date ahead of their zone.
                players = [p for p in Player.objects.filter(pk__in=ids) if p.today(now) == day]
                notify_all(
                    Notice(player_id=pk, kind=NoticeKind.STREAK, key=reminder_key(language, day))
                    for pk, streak in streaks_of(language, players, now).items()
                    if streak.at_stake and streak.current
                )
                Record.objects.filter(language=language.code, player__in=ids).update(checked_on=day)


def reminder_key(language: Language, day: date) -> str:
    return str(day) if language is ENGLISH else f"{day} {language.code}"


def language_reminded_of(notice: Notice) -> Language:
    return LANGUAGES[notice.key.partition(" ")[2] or ENGLISH.code]
