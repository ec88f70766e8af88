from games.models import Invitation, Terms
from games.models.invitation import LOBBY
from games.rules.clocks import CLOCKS
from games.services import matching
from players.services import groups, presence
from words.models import Dictionary

PAGE = "/wordfeud/lobby/"
FORM = {"dictionary": "en-us", "board": "standard", "clock": "72h"}


def seek(player, clock="72h", dictionary="en-us", random_board=False, key="", group=None):
    terms = Terms(Dictionary.objects.get(pk=dictionary), random_board, CLOCKS[clock])
    return matching.seek(player, terms, key, group)


def challenge(player, *terms, **more):
    """A challenge that has to wait."""
    assert seek(player, *terms, **more) is None
    return Invitation.objects.filter(sender=player).latest("pk")


def club_of(owner, *members, name="Club"):
    club = groups.create_group(owner, name)
    for member in members:
        groups.join_group(member, club)
    return club


def ping(*players):
    presence.note_present([(LOBBY, player.pk) for player in players])


def players_of(game):
    return [seat.player for seat in game.pair]
