"""Sets up competitions for tests, and plays their games."""

from dataclasses import replace

from django.utils import timezone

from competitions import tasks
from competitions.models import Division, Pairing
from competitions.queries.tables import faults, table_of
from competitions.services import entries, organising
from competitions.services.organising import Plan
from games.models import Game
from games.queries.history import damage
from games.rules.turns import Resign
from games.services.turns import act
from players.models import FriendGroup, Membership, Player
from words.models import Dictionary


def new_club(size, name="Club"):
    """A group and its members, of whom the first is its organiser."""
    members = Player.objects.bulk_create(Player(username=f"{name}{n}") for n in range(size))
    group = FriendGroup.objects.create(name=name, owner=members[0])
    Membership.objects.bulk_create(
        Membership(group=group, player=one, is_organiser=one == members[0]) for one in members
    )
    return group, members


def plan(kind="league", **settings):
    usual = Plan("Winter", kind, Dictionary.objects.get(pk="en-us"), starts_at=timezone.now())
    return replace(usual, **settings)


def entered(size, kind="league", spare=0, **settings):
    """A club's competition that is due to start, with all but `spare` members entered."""
    group, members = new_club(size + spare)
    competition = organising.create(members[0], group, plan(kind, **settings))
    for member in members[:size]:
        (entries.check_in if competition.is_live else entries.enter)(member, competition)
    return competition, members


def begun(size, kind="league", spare=0, **settings):
    competition, members = entered(size, kind, spare, **settings)
    sweep()
    return competition, members


def sweep():
    """What beat sends."""
    tasks.drop_departed()
    tasks.run_leagues()
    tasks.run_tournaments()


def division_of(player):
    return Division.objects.filter(places__player=player).latest("pk")


def figures(player):
    """The points and spread of each player in `player`'s latest division, best first."""
    return {row.player: (row.points, row.spread) for row in table_of(division_of(player)).rows}


def pairing_of(one, other):
    return Pairing.objects.filter(first__in=[one, other], second__in=[one, other]).latest("pk")


def beat(winner, loser):
    act(pairing_of(winner, loser).game_id, loser, Resign())


def play_all(strength=lambda player: -player.pk):
    """The weaker player resigns each running game. The earlier members are the stronger."""
    for pairing in Pairing.objects.running().select_related("first", "second"):
        act(pairing.game_id, min(pairing.first, pairing.second, key=strength), Resign())


def all_is_sound():
    games = Game.objects.with_seats().prefetch_related("moves")
    assert [*faults(), *filter(None, map(damage, games))] == []
    assert not Game.objects.filter(pairing=None).exists()
    return True
