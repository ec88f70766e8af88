"""What a player's reviewed games say about their play. Only they may see it."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.utils.translation import get_language_info, pgettext
from django.utils.translation import gettext as _

from players.models import Player
from training.display.insight_chart import LossChart, loss, loss_chart
from training.queries.insights import RECENT_GAMES, insights_of
from training.rules.insights import MissedWord, Phase, still_missed

_MOST_GAMES = 2000
_GAMES_FOR_WORDS = 100
_MOST_WORDS = 12


@dataclass(frozen=True, slots=True)
class PhaseView:
    name: str
    detail: str
    loss: float
    length: int  # of its bar, in hundredths
    is_worst: bool


@dataclass(frozen=True, slots=True)
class Words:
    language: str
    missed: list[MissedWord]


@dataclass(frozen=True)
class Insights:
    games: int
    since: datetime
    until: datetime
    loss: float
    recent_loss: float | None  # if there are more games than the recent ones
    chart: LossChart | None  # from the second game
    bingos_found: int
    bingos_offered: int
    phases: list[PhaseView]
    words: list[Words]

    recent_games = RECENT_GAMES

    @property
    def bingo_percent(self) -> int:
        return round(100 * self.bingos_found / self.bingos_offered)


def insights_for(player: Player) -> Insights | None:
    """None until one of their games has been reviewed."""
    own = insights_of(player)
    sums = [f"{phase}_{sum_}" for phase in Phase for sum_ in ("lost", "turns")]
    rows = list(own.values_list(*sums, "bingos_found", "bingos_missed")[:_MOST_GAMES])
    if not rows:
        return None
    *by_phase, found, missed = map(sum, zip(*rows, strict=True))
    games = [(sum(row[0:6:2]), sum(row[1:6:2])) for row in reversed(rows)]
    dates = own.values_list("ended_at", flat=True)
    return Insights(
        games=len(games),
        since=dates[len(games) - 1],
        until=dates[0],
        loss=loss(games),
        recent_loss=loss(games[-RECENT_GAMES:]) if len(games) > RECENT_GAMES else None,
        chart=loss_chart(games) if len(games) > 1 else None,
        bingos_found=found,
        bingos_offered=found + missed,
        phases=_phases(lost=by_phase[0::2], turns=by_phase[1::2]),
        words=_words(player),
    )


def _phases(lost: list[int], turns: list[int]) -> list[PhaseView]:
    names = (
        (pgettext("of a game", "Opening"), _("Your first three turns")),
        (pgettext("of a game", "Middle"), _("The turns in between")),
        (pgettext("of a game", "End"), _("Seven tiles or fewer in the bag")),
    )
    losses = {name: it / n for name, it, n in zip(names, lost, turns, strict=True) if n}
    worst = max(losses.values())
    stands_out = worst > min(losses.values())
    return [
        PhaseView(*name, it, round(100 * it / worst) if worst else 0, stands_out and it == worst)
        for name, it in losses.items()
    ]


def _words(player: Player) -> list[Words]:
    columns = ("language", "game", "missed_words", "played_words")
    recent = insights_of(player).values_list(*columns)[:_GAMES_FOR_WORDS]
    found = []
    for language, games in groupby(sorted(recent, key=lambda it: it[0]), lambda it: it[0]):
        if missed := still_missed(game[1:] for game in games):
            name = str(get_language_info(language)["name_translated"])
            found.append(Words(name, missed[:_MOST_WORDS]))
    return found
