"""What a player does about their own entry, and what follows when they are gone."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.models import Competition, Division, Entry, Place
from competitions.models.competition import EntryQuerySet
from competitions.models.season import Stage
from competitions.queries.entrants import entry_is_open
from competitions.rules import round_robin, swiss
from competitions.services import pairings
from competitions.services.locks import lock_division, locked
from core.batches import paced
from core.limits import Limit
from core.queueing import enqueue_soon
from core.refusals import Refused
from players.models import Player
from players.services.changes import announce, bump
from players.services.suspension import check_active

_ENTERING = Limit("entries", 120, 3600)
_MOST: dict[str, int] = {
    Competition.Kind.ROUND_ROBIN: round_robin.MOST_PLAYERS,
    Competition.Kind.SWISS: swiss.MOST_PLAYERS,
}


def enter(player: Player, competition: Competition) -> Entry:
    """A repeat changes nothing."""
    _ENTERING.spend(player.pk)
    with transaction.atomic():
        return _enter(player, locked(competition))


def check_in(player: Player, competition: Competition) -> Entry:
    """Be paired in a live tournament's next rounds. It enters a player who has not entered."""
    _ENTERING.spend(player.pk)
    with transaction.atomic():
        competition = locked(competition)
        if not competition.is_live:
            raise Refused(_("Only a live tournament has a check-in."), "no_check_in")
        entry = _enter(player, competition)
        entry.checked_in_at = timezone.now()
        _save(entry)
        enqueue_soon("competitions.tasks.run_tournaments")
    return entry


def check_out(player: Player, competition: Competition) -> None:
    """Stay entered, but be left out of the pairings until checking in again."""
    _ENTERING.spend(player.pk)
    with transaction.atomic():
        entry = _own_entry(player, locked(competition))
        entry.checked_in_at = None
        _save(entry)


def sit_out(player: Player, league: Competition, resting: bool = True) -> None:
    """Miss the next season and keep the tier or, with `resting` false, play it after all."""
    _ENTERING.spend(player.pk)
    with transaction.atomic():
        league = locked(league)
        if not league.is_league:
            raise Refused(_("Only a league has seasons to sit out."), "not_a_league")
        entry, latest = _own_entry(player, league), _latest_number(league)
        if entry.rests_in != latest:
            entry.rests_in = latest + 1 if resting else None
            _save(entry)
        elif resting:
            raise Refused(
                _("You cannot sit out two seasons in a row. Withdraw, and enter again later."),
                "rested_last_season",
            )


def withdraw(player: Player, competition: Competition) -> None:
    """Leave, and forfeit the games that are not finished. A repeat changes nothing."""
    _ENTERING.spend(player.pk)
    with transaction.atomic():
        drop(locked(competition), [player.pk])


def withdraw_everywhere(player: Player) -> None:
    for entry in player.entries.active().filter(competition__ended_at=None):
        with transaction.atomic():
            drop(locked(entry.competition), [player.pk])


def drop(competition: Competition, player_ids: Collection[int]) -> None:
    """Withdraw those players, all at the same moment. The caller has locked the competition."""
    if competition.ended_at:
        return
    places = Place.objects.filter(player__in=player_ids, withdrawn=False).values("division")
    running = Division.objects.filter(season__competition=competition, stage=Stage.RUNNING)
    for division in running.filter(pk__in=places).order_by("pk"):
        lock_division(division)
        if division.stage == Stage.RUNNING:
            pairings.forfeit(division, player_ids)
    entries = competition.entries.filter(player__in=player_ids)
    entries.filter(rests_in__gt=_latest_number(competition)).update(rests_in=None)
    entries.active().update(status=Entry.Status.WITHDRAWN, checked_in_at=None)
    bump(*player_ids)
    announce(competition.topic)


def drop_departed(entries: EntryQuerySet) -> None:
    """Withdraw those of `entries` whose player has been suspended or has left the group."""
    departed = entries.filter(competition__ended_at=None).departed()
    running = Place.objects.filter(
        player=OuterRef("player"),
        division__season__competition=OuterRef("competition"),
        division__stage=Stage.RUNNING,
    )
    # Two of one division go together, so that neither wins their game by being second to go.
    together = defaultdict(list)
    found = departed.annotate(playing_in=Subquery(running.values("division")[:1]))
    for pk, competition, division in found.values_list("pk", "competition", "playing_in"):
        together[competition, division].append(pk)
    for (competition, _division), ids in paced(together.items()):
        with transaction.atomic():
            current = locked(Competition(pk=competition))
            drop(current, list(departed.filter(pk__in=ids).values_list("player", flat=True)))


def drop_overtaken() -> None:
    """Forfeit the games of anyone who withdrew just as their division was being started."""
    entry = Entry.objects.active().filter(
        player=OuterRef("player"), competition=OuterRef("division__season__competition")
    )
    places = Place.objects.filter(division__stage=Stage.RUNNING, withdrawn=False)
    overtaken = places.exclude(Exists(entry))
    for place in paced(overtaken.select_related("division__season__competition")):
        with transaction.atomic():
            competition = locked(place.division.season.competition)
            if overtaken.filter(pk=place.pk).exists():
                drop(competition, [place.player_id])


def _enter(player: Player, competition: Competition) -> Entry:
    [player] = Player.objects.locked(player.pk)
    check_active(player)
    if player.is_bot or (competition.group and not competition.group.has_member(player)):
        raise Refused(_("Only the group’s members can enter."), "not_member")
    if not competition.admits(player):
        raise Refused(_("This competition does not admit bots."), "bots_not_admitted")
    if competition.ended_at:
        raise Refused(_("This competition has ended."), "competition_ended")
    entry = competition.entries.filter(player=player).first()
    if entry and entry.is_active:
        return entry
    if entry and entry.status == Entry.Status.REMOVED:
        raise Refused(
            _("An organiser has withdrawn you. Ask them if you want to enter again."), "removed"
        )
    season = competition.latest_season()
    if not entry_is_open(competition, season):
        raise Refused(_("Entry has closed."), "entry_closed")
    if (most := _MOST.get(competition.kind)) and _field(competition, player) >= most:
        raise Refused(
            _("This tournament is full: it has %(most)d players."), "tournament_full", most=most
        )
    entry = entry or Entry(competition=competition, player=player)
    entry.status, entry.entered_at = Entry.Status.ACTIVE, timezone.now()
    _save(entry)
    if season and not competition.is_league:
        add_places(season.divisions.get(), [player.pk])
    return entry


def _field(tournament: Competition, but: Player) -> int:
    """How many others have entered, or have withdrawn but keep a row in the table."""
    placed = Place.objects.filter(division__season__competition=tournament)
    entered = tournament.entries.active().values_list("player", flat=True)
    return len({*entered, *placed.values_list("player", flat=True)} - {but.pk})


def add_places(division: Division, player_ids: Collection[int]) -> None:
    """Put those players in a tournament's table, after any who are already there."""
    there = division.places.filter(player__in=player_ids)
    there.filter(withdrawn=True).update(withdrawn=False)
    placed = set(there.values_list("player", flat=True))
    new = [player for player in player_ids if player not in placed]
    Place.objects.bulk_create(
        Place(division=division, player_id=player, seed=seed)
        for seed, player in enumerate(new, division.places.count() + 1)
    )
    announce(division.topic)


def _own_entry(player: Player, competition: Competition) -> Entry:
    if competition.ended_at:
        raise Refused(_("This competition has ended."), "competition_ended")
    if not (entry := competition.entries.active().filter(player=player).first()):
        raise Refused(_("You have not entered this competition."), "not_entered")
    return entry


def _latest_number(competition: Competition) -> int:
    return competition.seasons.aggregate(latest=Max("number"))["latest"] or 0


def _save(entry: Entry) -> None:
    entry.save()
    bump(entry.player_id)
    announce(entry.competition.topic)
