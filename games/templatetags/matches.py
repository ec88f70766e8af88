"""What the game page shows about the two people. `view` is its `GameView`."""

from django import template

from games.display.chat import ChatView, chat_view
from games.display.ending import Aftermath, aftermath_of
from games.display.game import GameView
from games.models import Game, Seat

register = template.Library()


@register.simple_tag
def chat_in(view: GameView) -> ChatView:
    return chat_view(_seat(view))


@register.simple_tag
def aftermath_in(view: GameView) -> Aftermath:
    return aftermath_of(_seat(view))


def _seat(view: GameView) -> Seat:
    return Game.objects.only("language").get(pk=view.id).pair[view.seat]
