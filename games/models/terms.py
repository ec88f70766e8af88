"""What two players agree on before a game."""

from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rules.clocks import DEFAULT_CLOCK, NO_TIME, TimeControl
from players.models import Player
from words.models import Dictionary


class Watchers(models.TextChoices):
    """Who may watch. Only an arranged game has one of the last two."""

    NOBODY = "nobody", _("Nobody")
    FRIENDS = "friends", _("Our friends and groups")
    LINK = "link", _("Also anyone with the link")
    GROUP = "group", _("The group’s members")
    EVERYONE = "everyone", _("Every player")


class Pool(models.TextChoices):
    """Each language has a rating for each of these."""

    DAILY = "daily"
    LIVE = "live"
    BOTS = "bots"  # on any clock

    @classmethod
    def of(cls, clock: TimeControl) -> "Pool":
        """For people."""
        return cls.LIVE if clock.is_live else cls.DAILY

    @classmethod
    def of_player(cls, player: Player, clock: TimeControl) -> "Pool":
        return cls.BOTS if player.declared_bot or player.is_bot else cls.of(clock)

    @classmethod
    def between(cls, first: Player, second: Player, clock: TimeControl) -> str:
        """That of their game. One between a person and any program has none, and is not rated."""
        pool = cls.of_player(first, clock)
        return pool if pool == cls.of_player(second, clock) else ""


@dataclass(frozen=True, slots=True)
class Terms:
    dictionary: Dictionary
    random_board: bool = False
    clock: TimeControl = DEFAULT_CLOCK
    check_words: bool = False
    allows_vacation: bool = True
    watchers: Watchers = Watchers.NOBODY

    def __post_init__(self) -> None:
        if self.clock.is_live:
            object.__setattr__(self, "allows_vacation", False)

    @property
    def shared_columns(self) -> dict[str, Any]:
        """The fields of `OnTerms`."""
        return {
            "turn_length": self.clock.allowance,
            "bank": self.clock.bank,
            "increment": self.clock.increment,
            "check_words": self.check_words,
            "allows_vacation": self.allows_vacation,
            "watchers": self.watchers,
        }

    @property
    def columns(self) -> dict[str, Any]:
        """The fields of an invitation on these terms."""
        own = {"dictionary": self.dictionary, "random_board": self.random_board}
        return own | self.shared_columns


class OnTerms(models.Model):
    """The terms that a game and an invitation store in the same way."""

    turn_length = models.DurationField(_("time for a turn"), default=DEFAULT_CLOCK.allowance)
    bank = models.DurationField(default=NO_TIME)
    increment = models.DurationField(default=NO_TIME)
    # Whether a draft's words are judged early.
    check_words = models.BooleanField(_("words checked early"), default=False)
    allows_vacation = models.BooleanField(default=False)
    watchers = models.CharField(max_length=8, choices=Watchers, default=Watchers.NOBODY)

    class Meta:
        abstract = True

    @property
    def clock(self) -> TimeControl:
        return TimeControl(self.turn_length, self.bank, self.increment)

    def _terms(self, dictionary: Dictionary, random_board: bool) -> Terms:
        return Terms(
            dictionary,
            random_board,
            self.clock,
            self.check_words,
            self.allows_vacation,
            Watchers(self.watchers),
        )
