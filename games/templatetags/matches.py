"""What follows a game's end, which its page and its last move's reply both show."""

from django import template

from games.display.ending import Aftermath, aftermath_of
from games.display.game import GameView
from games.models import Game

register = template.Library()


@register.simple_tag
def aftermath_in(view: GameView) -> Aftermath:
    return aftermath_of(Game.objects.only("language").get(pk=view.id).pair[view.seat])
