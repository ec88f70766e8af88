"""What organisers do. A group's are the group's own, and the site's are staff."""

from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from competitions.models import Competition, Entry, Season
from competitions.models.season import Stage
from competitions.queries import entrants
from competitions.rules import swiss
from competitions.services import entries, pairings, running, tournaments
from competitions.services.locks import lock_division, locked_by_organiser
from core.limits import Limit
from core.refusals import Refused, Stale
from games.rules.clocks import CLOCKS
from players.models import FriendGroup, Player
from players.queries.groups import member_ids
from players.services.changes import announce, bump
from words.models import Dictionary

LEAGUE_CLOCK = "8h+48h"
MOST_AT_ONCE = 20  # in one group

_ORGANISING = Limit("organising", 120, 3600)
_MOST_DAYS = 90
_MOST_BREAK = timedelta(days=14)
_FURTHEST_START = timedelta(days=366)
_SLACK = timedelta(minutes=10)  # a start that passed while the form was open means "now"


@dataclass(frozen=True)
class Plan:
    """A competition's settings. Those that its kind has no use for are ignored."""

    name: str
    kind: str
    dictionary: Dictionary
    clock: str = LEAGUE_CLOCK
    random_board: bool = False
    starts_at: datetime | None = None  # None: when an organiser says so
    season_days: int = 14
    rest_days: int = 2
    rounds: int = 0
    break_minutes: int = 0
    admits_bots: bool = False

    @classmethod
    def of(cls, competition: Competition) -> "Plan":
        return cls(**{field.name: getattr(competition, field.name) for field in fields(cls)})


class Impossible(Refused):
    """A setting that cannot work. `field` names it in the `Plan`."""

    def __init__(self, field: str, wording: str, code: str, **values: object) -> None:
        super().__init__(wording, code, **values)
        self.field = field


def create(organiser: Player, group: FriendGroup | None, plan: Plan) -> Competition:
    """A new competition of `group`, or of the site."""
    _ORGANISING.spend(organiser.pk)
    with transaction.atomic():
        if group:
            list(FriendGroup.objects.select_for_update(no_key=True).filter(pk=group.pk))
        competition = Competition(group=group)
        if not competition.is_organiser(organiser):
            raise Refused(_("Only an organiser can do that."), "not_organiser")
        if group and group.competitions.filter(ended_at=None).count() >= MOST_AT_ONCE:
            raise Refused(
                _("A group can have at most %(most)d competitions at once. End one first."),
                "too_many_competitions",
                most=MOST_AT_ONCE,
            )
        _apply(plan, competition)
        if group:
            bump(*member_ids(group))
    return competition


def change(organiser: Player, competition: Competition, plan: Plan) -> Competition:
    """A league's new terms hold from its next season. A tournament's are fixed at its start."""
    _ORGANISING.spend(organiser.pk)
    with transaction.atomic():
        competition = _unfinished(organiser, competition)
        season = competition.latest_season()
        if plan.kind != competition.kind:
            raise Impossible("kind", _("A competition’s kind cannot be changed."), "kind_fixed")
        for name in ("dictionary", "clock", "random_board", "rounds", "admits_bots"):
            changed = getattr(plan, name) != getattr(competition, name)
            if changed and season and not competition.is_league and _uses(competition, name):
                raise Impossible(
                    name, _("That cannot be changed once a tournament has begun."), "already_begun"
                )
        bots = competition.entries.active().filter(player__declared_bot=True)
        if not plan.admits_bots and bots.exists():
            raise Impossible(
                "admits_bots", _("Withdraw the bots that have entered first."), "bots_entered"
            )
        if _keeps_its_start(plan, competition, season):
            plan = replace(plan, starts_at=competition.starts_at)
        _apply(plan, competition)
        announce(competition.topic)
    return competition


def start_now(organiser: Player, competition: Competition, after: str | None = None) -> None:
    """Start the next season or round without waiting. `after` is the `moment` that was shown."""
    _ORGANISING.spend(organiser.pk)
    with transaction.atomic():
        competition = _unfinished(organiser, competition)
        season = _unchanged(competition, after)
        if season and season.next_round_at:
            season.next_round_at = min(season.next_round_at, timezone.now())
            season.save(update_fields=["next_round_at"])
        elif season and not season.is_over:
            raise Stale(_("It has already begun."))
        else:
            _check_enough(competition)
            competition.starts_at = timezone.now()
            competition.save(update_fields=["starts_at"])
    running.run_now(competition)


def close_now(organiser: Player, competition: Competition, after: str | None = None) -> None:
    """Close the season or round that is on, with its running games as they stand."""
    _ORGANISING.spend(organiser.pk)
    with transaction.atomic():
        competition = _unfinished(organiser, competition)
        season, now = _unchanged(competition, after), timezone.now()
        if not season or season.stage != Stage.RUNNING or season.next_round_at:
            raise Stale(_("Nothing is being played just now."))
        if competition.is_league:
            season.stage, season.ends_at = Stage.CLOSING, now
            season.save(update_fields=["stage", "ends_at"])
        else:
            division = season.divisions.get()
            lock_division(division)
            pairings.close_games(division, now)
    running.run_now(competition)


def end(organiser: Player, competition: Competition) -> None:
    """Hold no more seasons or rounds. One that is being played is played out."""
    _ORGANISING.spend(organiser.pk)
    with transaction.atomic():
        competition = locked_by_organiser(organiser, competition)
        season = competition.latest_season()
        if competition.ended_at:
            return
        if not season or season.is_over:
            competition.starts_at, competition.ended_at = None, timezone.now()
            competition.save(update_fields=["starts_at", "ended_at"])
        elif season.next_round_at:
            tournaments.finish(season)
        else:
            competition.last_season, season.rounds = True, max(1, season.round)
            competition.save(update_fields=["last_season"])
            season.save(update_fields=["rounds"])
        announce(competition.topic)
    running.run_now(competition)


def remove_entrant(organiser: Player, competition: Competition, player: Player) -> None:
    """As if `player` had withdrawn, but they cannot enter again until they are let back."""
    _ORGANISING.spend(organiser.pk)
    with transaction.atomic():
        entries.drop(_unfinished(organiser, competition), [player.pk])
        competition.entries.filter(player=player).update(status=Entry.Status.REMOVED)


def let_back(organiser: Player, competition: Competition, player: Player) -> None:
    """Allow a removed player to enter again. Whether they do is up to them."""
    _ORGANISING.spend(organiser.pk)
    with transaction.atomic():
        removed = _unfinished(organiser, competition).entries.removed()
        removed.filter(player=player).update(status=Entry.Status.WITHDRAWN)
        bump(player.pk)


def moment(season: Season | None) -> str:
    """Names the latest season and round, so that a repeated request cannot act on the next."""
    return f"{season.number}.{season.round}" if season else "0"


def _unchanged(competition: Competition, shown: str | None) -> Season | None:
    season = competition.latest_season()
    if shown not in (None, moment(season)):
        raise Stale(_("The competition had already moved on. This is how it stands now."))
    return season


def _unfinished(organiser: Player, competition: Competition) -> Competition:
    competition = locked_by_organiser(organiser, competition)
    if competition.ended_at:
        raise Refused(_("This competition has ended."), "competition_ended")
    return competition


def _check_enough(competition: Competition) -> None:
    if not (wanted := entrants.entrants_wanted(competition)):
        return
    if competition.is_live:
        wording = ngettext(
            "It cannot start until %(count)d more player has checked in.",
            "It cannot start until %(count)d more players have checked in.",
            wanted,
        )
    else:
        wording = ngettext(
            "It cannot start until %(count)d more player has entered.",
            "It cannot start until %(count)d more players have entered.",
            wanted,
        )
    raise Refused(wording, "too_few_entrants", count=wanted)


def _uses(competition: Competition, setting: str) -> bool:
    if setting in ("season_days", "rest_days"):
        return competition.is_league
    if setting == "rounds":
        return competition.kind == Competition.Kind.SWISS
    return setting != "break_minutes" or not competition.is_league


def _keeps_its_start(plan: Plan, competition: Competition, season: Season | None) -> bool:
    if season and not (season.is_over and plan.starts_at):
        return True  # Once under way, seasons follow by themselves.
    # A form shows no seconds, and sends back a start that has passed if the start is waiting.
    old, new = competition.starts_at, plan.starts_at
    return bool(old and new and abs(new - old) < timedelta(minutes=1))


def _apply(plan: Plan, competition: Competition) -> None:
    if plan.kind not in Competition.Kind.values:
        raise Impossible("kind", _("Choose a league, a round robin or a Swiss."), "unknown_kind")
    competition.kind = plan.kind
    if plan.starts_at != competition.starts_at:
        _check_start(plan.starts_at)
    for field in fields(plan):
        if _uses(competition, field.name):
            setattr(competition, field.name, getattr(plan, field.name))
    competition.name = " ".join(plan.name.split())
    _check(competition)
    competition.save()


def _check_start(starts_at: datetime | None) -> None:
    if starts_at and starts_at < timezone.now() - _SLACK:
        raise Impossible("starts_at", _("That start is in the past."), "start_in_past")
    if starts_at and starts_at > timezone.now() + _FURTHEST_START:
        raise Impossible("starts_at", _("The start must be within a year."), "start_too_far")


def _check(competition: Competition) -> None:
    longest = Competition._meta.get_field("name").max_length or 0
    if not 0 < len(competition.name) <= longest or "\0" in competition.name:
        raise Impossible(
            "name", _("Give it a name of at most %(most)d characters."), "bad_name", most=longest
        )
    if competition.clock not in CLOCKS:
        raise Impossible("clock", _("There is no such clock."), "unknown_clock")
    most_minutes = _MOST_BREAK // timedelta(minutes=1)
    for name, least, most, wording in (
        ("season_days", 1, _MOST_DAYS, _("A season lasts from %(least)d to %(most)d days.")),
        ("rest_days", 0, _MOST_DAYS, _("The rest lasts from %(least)d to %(most)d days.")),
        ("rounds", 1, swiss.MOST_ROUNDS, _("A Swiss has from %(least)d to %(most)d rounds.")),
        ("break_minutes", 0, most_minutes, _("A break lasts from %(least)d to %(most)d minutes.")),
    ):
        if _uses(competition, name) and not least <= getattr(competition, name) <= most:
            raise Impossible(name, wording, f"bad_{name}", least=least, most=most)
    if not competition.is_league:
        return
    if competition.is_live:
        raise Impossible(
            "clock",
            _("A league starts all of a season’s games at once, so its clock cannot be live."),
            "live_league",
        )
    clock = CLOCKS[competition.clock]
    if clock.allowance + clock.bank >= timedelta(days=competition.season_days):
        raise Impossible(
            "season_days",
            _("On that clock one turn could take the whole season. Make the season longer."),
            "season_too_short",
        )
