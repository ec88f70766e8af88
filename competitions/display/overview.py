"""How a competition stands, and where one player stands in it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from competitions.models import Competition, Division, Entry, Place, Season
from competitions.models.season import Stage
from competitions.queries.entrants import entrants_wanted, entry_is_open
from games.display.clock import describe_clock
from games.rules.clocks import CLOCKS
from players.models import Player
from players.rules.faces import Face

_NAMES_SHOWN = 200


@dataclass(frozen=True, slots=True)
class Listing:
    id: int
    name: str
    group: str
    facts: list[str]
    status: str
    entered: bool


@dataclass(frozen=True, slots=True)
class Part:
    """One player's part in a competition."""

    entered: bool
    lapsed: bool
    removed: bool
    can_enter: bool
    checked_in: bool
    resting_now: bool
    resting_next: bool
    can_rest: bool
    is_playing: bool
    division_id: int | None  # in the latest season


@dataclass(frozen=True, slots=True)
class Entrants:
    count: int
    present: int
    faces: list[tuple[Face, bool]]  # the first of them, with whether each has checked in
    waiting_for: str


def listings(competitions: QuerySet[Competition], viewer: Player) -> list[Listing]:
    latest = Season.objects.filter(competition=OuterRef("pk")).order_by("-number")
    rows = list(
        competitions.select_related("dictionary", "group").annotate(
            latest=Subquery(latest.values("pk")[:1])
        )
    )
    found = Season.objects.in_bulk([one.latest for one in rows if one.latest])
    entered = set(viewer.entries.active().values_list("competition", flat=True))
    return [
        Listing(
            one.pk,
            one.name,
            one.group.name if one.group else "",
            facts_of(one),
            status_of(one, found.get(one.latest)),
            one.pk in entered and not one.ended_at,
        )
        for one in rows
    ]


def facts_of(competition: Competition, season: Season | None = None) -> list[str]:
    """With a `season`, the terms that it is played on."""
    terms = season or competition
    dictionary = season.edition.dictionary if season else competition.dictionary
    facts = [competition.get_kind_display(), str(dictionary), describe_clock(CLOCKS[terms.clock])]
    facts += [_("Random board")] if terms.random_board else []
    return [*facts, _("Bots may enter")] if competition.admits_bots else facts


def status_of(competition: Competition, season: Season | None) -> str:
    """In a few words. `season` is its latest."""
    if competition.ended_at:
        return _("Ended on %(date)s") % {"date": _written(competition.ended_at, _("j M Y"))}
    if season and not season.is_over:
        return season_status(season) if competition.is_league else _round_status(season)
    if not competition.starts_at:
        return _("Starts when an organiser says so")
    if competition.starts_at <= timezone.now():
        return _("Starts as soon as there are enough players")
    values = {
        "number": season.number + 1 if season else 1,
        "moment": _written(competition.starts_at),
    }
    if competition.is_league:
        return _("Season %(number)d starts %(moment)s") % values
    return _("Starts %(moment)s") % values


def season_status(season: Season) -> str:
    assert season.ends_at
    values = {"number": season.number, "moment": _written(season.ends_at)}
    wordings: dict[str, str] = {
        Stage.STARTING: _("Season %(number)d is starting"),
        Stage.RUNNING: _("Season %(number)d ends %(moment)s"),
        Stage.CLOSING: _("Season %(number)d is closing"),
        Stage.CLOSED: _("Season %(number)d ended %(moment)s"),
    }
    return wordings[season.stage] % values


def _round_status(season: Season) -> str:
    if not season.next_round_at:
        if season.rounds == 1:
            return _("Under way")
        return _("Round %(number)d of %(rounds)d") % {
            "number": season.round,
            "rounds": season.rounds,
        }
    values = {"number": season.round + 1, "moment": _written(season.next_round_at)}
    if season.next_round_at <= timezone.now():
        return _("Round %(number)d starts as soon as it can be paired") % values
    return _("Round %(number)d starts %(moment)s") % values


def due_in_ms(competition: Competition, season: Season | None) -> int | None:
    """How long until it moves on by the clock, if that is within a day."""
    due = competition.starts_at
    if season and not season.is_over:
        due = season.next_round_at or season.ends_at
    if due and timedelta(0) < (left := due - timezone.now()) < timedelta(days=1):
        return left // timedelta(milliseconds=1) + 1
    return None


def _written(moment: datetime, pattern: str = "") -> str:
    return formats.date_format(timezone.localtime(moment), pattern or _("D j M, H:i"))


def part_of(player: Player, competition: Competition, season: Season | None) -> Part:
    entry = competition.entries.filter(player=player).first()
    active = entry if entry and entry.is_active and not competition.ended_at else None
    is_open, number = entry_is_open(competition, season), season.number if season else 0
    place = season and Place.objects.filter(player=player, division__season=season).first()
    rests_in = active.rests_in if active else None
    removed = bool(entry and entry.status == Entry.Status.REMOVED)
    return Part(
        entered=bool(active),
        lapsed=bool(entry and entry.status == Entry.Status.LAPSED),
        removed=removed and is_open,
        can_enter=is_open and not active and not removed and competition.admits(player),
        checked_in=bool(active and active.checked_in_at),
        resting_now=bool(season and not season.is_over and rests_in == number),
        resting_next=rests_in == number + 1,
        can_rest=bool(active and season)
        and competition.is_league
        and is_open
        and rests_in != number,
        is_playing=bool(season and place and not place.withdrawn and not season.is_over),
        division_id=place.division_id if place else None,
    )


def entrants_of(competition: Competition, has_begun: bool) -> Entrants:
    entries = competition.entries.eligible()
    shown = entries.order_by("pk").select_related("player")[:_NAMES_SHOWN]
    return Entrants(
        count=entries.count(),
        present=entries.exclude(checked_in_at=None).count() if competition.is_live else 0,
        faces=[(entry.player.face, bool(entry.checked_in_at)) for entry in shown],
        waiting_for="" if has_begun else _waiting_for(competition),
    )


def removed_from(competition: Competition) -> list[Face]:
    """Those whom an organiser has withdrawn."""
    entries = competition.entries.removed().filter(player__is_active=True).order_by("pk")
    return [entry.player.face for entry in entries.select_related("player")]


def _waiting_for(competition: Competition) -> str:
    if not (wanted := entrants_wanted(competition)):
        return ""
    if competition.is_live:
        return ngettext(
            "%(count)d more player must check in before it can start.",
            "%(count)d more players must check in before it can start.",
            wanted,
        ) % {"count": wanted}
    return ngettext(
        "%(count)d more player must join before it can start.",
        "%(count)d more players must join before it can start.",
        wanted,
    ) % {"count": wanted}


def division_to_show(season: Season, own: int | None) -> Division:
    """The player's own, or else the top one."""
    return season.divisions.get(pk=own) if own else season.divisions.get(tier=1)


def can_start(competition: Competition, season: Season | None) -> bool:
    """Whether a season or a round waits to begin."""
    waiting = not season or season.is_over or season.next_round_at
    return bool(waiting) and not competition.ended_at
