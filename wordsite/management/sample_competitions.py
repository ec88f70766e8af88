"""A league in its second season and a finished tournament, for the demo's group."""

from collections.abc import Callable, Sequence

from competitions.models import Competition
from competitions.services import entries, organising
from competitions.services.organising import Plan
from games.models import Game
from players.models import FriendGroup, Player
from words.models import Dictionary


def add_competitions(players: Sequence[Player], play: Callable[[Game, int], object]) -> None:
    """The first player organises the group. `play` makes so many turns of a game."""
    organiser, english = players[0], Dictionary.objects.get(pk="en-us")
    group = FriendGroup.objects.get(owner=organiser)

    def entered(plan: Plan) -> Competition:
        competition = organising.create(organiser, group, plan)
        for player in players:
            entries.enter(player, competition)
        organising.start_now(organiser, competition)
        return competition

    def play_all(competition: Competition, turns: int) -> None:
        games = Game.objects.running().filter(pairing__division__season__competition=competition)
        for game in games.order_by("pk"):
            play(game, turns)

    league = entered(Plan("Riverbank League", Competition.Kind.LEAGUE, english))
    play_all(league, 4)
    organising.close_now(organiser, league)
    organising.start_now(organiser, league)
    play_all(league, 1)

    cup = entered(Plan("Willow Cup", Competition.Kind.SWISS, english, clock="24h", rounds=2))
    for _round in range(cup.rounds):
        play_all(cup, 4)
        organising.close_now(organiser, cup)
