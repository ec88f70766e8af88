"""Why a game went as it did, from one player's side. It holds no tile and no word."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.numbers import signed
from games.engine.margins import Split
from games.models import Review, Seat
from games.models.review import SharedCard
from games.rules.turns import Ending
from players.rules.faces import Face

_SHORTEST_SCALE = 40  # points, so that a close game has short bars


@dataclass(frozen=True, slots=True)
class Contestant:
    face: Face
    score: int
    lost_a_turn: float | None  # None if they took no turn


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    points: int
    length: int  # of its bar, in hundredths of the longest that fits

    @property
    def signed(self) -> str:
        return signed(self.points)


@dataclass(frozen=True, slots=True)
class Card:
    own: Contestant
    other: Contestant
    verdict: str
    tiles: Part
    choices: Part
    rest: Part
    margin: Part

    @property
    def contestants(self) -> tuple[Contestant, ...]:
        return self.own, self.other

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.tiles, self.choices, self.rest, self.margin

    @property
    def summary(self) -> str:
        figures = {"tiles": self.tiles.signed, "choices": self.choices.signed}
        return _("tiles %(tiles)s, choices %(choices)s") % figures


def card_of(review: Review, seat: Seat) -> Card:
    split = Split.of(review.analyses, seat.number, seat.score - seat.other.score)
    parts = {
        _("Tiles"): split.tiles,
        _("Choices"): split.choices,
        _("The rest"): split.rest,
        _("Margin"): split.margin,
    }
    scale = max(_SHORTEST_SCALE, *map(abs, parts.values()))
    return Card(
        Contestant(seat.player.face, seat.score, split.own.lost_a_turn),
        Contestant(seat.other.player.face, seat.other.score, split.other.lost_a_turn),
        _verdict(split, Ending(seat.game.ending)),
        *(Part(name, points, round(100 * abs(points) / scale)) for name, points in parts.items()),
    )


def finished_card(seat: Seat) -> Card | None:
    """None unless the game has a complete review of at least one turn."""
    review = Review.objects.filter(game=seat.game, completed_at__isnull=False, total__gt=0).first()
    return card_of(review, seat) if review else None


def shared_card(token: str) -> Card | None:
    if not (shared := SharedCard.objects.select_related("game").filter(token=token).first()):
        return None
    return finished_card(next(it for it in shared.game.pair if it.player_id == shared.player_id))


def _verdict(split: Split, ending: Ending) -> str:
    if not ending.on_the_board:
        return _("The game was not played to its end")
    if not split.margin:
        return _("It all evened out")
    towards_the_winner = 1 if split.margin > 0 else -1
    causes = {
        _("The choices made the difference"): split.choices,
        _("The tiles made the difference"): split.tiles,
        _("The run of the game made the difference"): split.rest,
    }
    return max(causes, key=lambda cause: causes[cause] * towards_the_winner)
