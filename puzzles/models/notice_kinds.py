from django.db import models
from django.utils.translation import gettext_lazy as _


class NoticeKind(models.TextChoices):
    """The values are stored, in notices and in players' choices. puzzles.notices words them."""

    STREAK = "streak", _("My Wordif streak is about to lapse")
