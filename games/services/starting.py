"""Starting a game."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Seat
from games.models.game import DEFAULT_TURN
from games.rules.bag import SEED_BYTES
from games.rules.layouts import STANDARD, Layout
from games.rules.turns import deal
from games.services.aftermath import after_turns
from games.services.clock import start_clock
from players.models import Player
from players.refusals import Refused
from words.models import Edition

MAX_RUNNING_GAMES = 30


@transaction.atomic
def start_game(
    first: Player,
    second: Player,
    edition: Edition,
    *,
    layout: Layout = STANDARD,
    turn_length: timedelta = DEFAULT_TURN,
    check_words: bool = False,
    seed: bytes | None = None,
) -> Game:
    """A new game in which `first` is to move. Give a `seed` only to make a game repeatable."""
    if first.pk == second.pk:
        raise Refused(_("You cannot play against yourself."))
    for player in Player.objects.locked(*(one.pk for one in (first, second) if not one.is_bot)):
        check_room_for_game(player)
    now = timezone.now()
    game = Game(
        edition=edition,
        language=edition.dictionary.language,
        layout=layout.squares,
        turn_length=turn_length,
        check_words=check_words,
        seed=seed or secrets.token_bytes(SEED_BYTES),
        started_at=now,
    )
    game.pair = (Seat(game=game, number=0, player=first), Seat(game=game, number=1, player=second))
    game.set_state(deal(game.tile_set, layout, bytes(game.seed)))
    start_clock(game, now)
    game.save()
    Seat.objects.bulk_create(game.pair)
    after_turns([game], now)
    return game


def check_room_for_game(player: Player) -> None:
    """Refuse if `player` cannot take on another game."""
    if not player.is_active:
        raise Refused(_("%(name)s no longer plays here.") % {"name": player.name})
    if Seat.objects.filter(player=player, result="").count() >= MAX_RUNNING_GAMES:
        raise Refused(
            _("%(name)s already has %(count)d running games, which is the most allowed.")
            % {"name": player.name, "count": MAX_RUNNING_GAMES}
        )
