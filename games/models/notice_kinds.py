from django.db import models
from django.utils.translation import gettext_lazy as _


class NoticeKind(models.TextChoices):
    """The values are stored, in notices and in players' choices. games.notices words them."""

    TURN = "turn", _("It is my turn")
    DEADLINE = "deadline", _("My time to move is running out")
    DAY_GIVEN = "day_given", _("I am given a day more to move")
    GAME_END = "game_end", _("A game has ended")
    INVITATION = "invitation", _("I am invited to a game")
