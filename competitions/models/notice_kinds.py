from django.db import models
from django.utils.translation import gettext_lazy as _


class NoticeKind(models.TextChoices):
    """The values are stored. competitions.notices words them."""

    SEASON_START = "season_start", _("A season or a round begins")
    SEASON_END = "season_end", _("A season or a tournament has ended")
