"""Starting a game."""

import secrets
from dataclasses import dataclass, replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Refused
from games.models import Game, Pool, Seat, Terms, Watchers
from games.rules.bag import SEED_BYTES
from games.rules.layouts import STANDARD, Layout, random_layout
from games.rules.turns import deal
from games.services.aftermath import after_turns
from games.services.clock import start_clock, wait_for_players
from players.models import Player
from players.services.suspension import check_active
from words.models import Edition
from words.queries.editions import current_edition


@dataclass(frozen=True, slots=True)
class Arrangement:
    """What a higher app says of a game that it starts: its name there, and the page for it."""

    label: str
    address: str
    group_id: int | None = None  # whose members may watch; without one, every player may


def start_on(terms: Terms, first: Player, second: Player) -> Game:
    """A new game on `terms`, with the dictionary's current edition."""
    return start_game(first, second, current_edition(terms.dictionary.code), terms)


@transaction.atomic
def start_game(
    first: Player,
    second: Player,
    edition: Edition,
    terms: Terms | None = None,
    *,
    arrangement: Arrangement | None = None,
    layout: Layout | None = None,
    seed: bytes | None = None,
) -> Game:
    """A new game in which `first` is to move, on the usual terms unless given others.

    Give a `layout` or a `seed` only to make a game repeatable.
    """
    if first.pk == second.pk:
        raise Refused(_("You cannot play against yourself."), "against_yourself")
    for player in Player.objects.locked(*(one.pk for one in (first, second) if not one.is_bot)):
        (check_active if arrangement else check_room_for_game)(player)
        # They may have declared it since they were read, and the game's pool depends on it.
        (first if player == first else second).declared_bot = player.declared_bot
    now, terms = timezone.now(), terms or Terms(edition.dictionary)
    game = deal_game(
        first, second, edition, terms, now, arrangement=arrangement, layout=layout, seed=seed
    )
    game.save()
    Seat.objects.bulk_create(game.pair)
    after_turns([game], now, quiet=game.arranged)
    return game


def deal_game(
    first: Player,
    second: Player,
    edition: Edition,
    terms: Terms,
    now: datetime,
    *,
    arrangement: Arrangement | None = None,
    layout: Layout | None = None,
    seed: bytes | None = None,
) -> Game:
    """An unsaved game, with its pair, its tiles and its clock."""
    if arrangement:
        watchers = Watchers.GROUP if arrangement.group_id else Watchers.EVERYONE
        terms = replace(terms, allows_vacation=False, watchers=watchers)
    layout = layout or (random_layout(secrets.SystemRandom()) if terms.random_board else STANDARD)
    game = Game(
        **terms.shared_columns,
        edition=edition,
        language=edition.dictionary.language,
        layout=layout.squares,
        pool=Pool.between(first, second, terms.clock),
        watch_token=secrets.token_urlsafe(16) if terms.watchers == Watchers.LINK else None,
        seed=seed or secrets.token_bytes(SEED_BYTES),
        started_at=now,
        moved_at=now,
    )
    if arrangement:
        game.arranged, game.group_id = True, arrangement.group_id
        game.label, game.address = arrangement.label, arrangement.address
    game.pair = (
        Seat(game=game, number=0, player=first, bank=game.bank),
        Seat(game=game, number=1, player=second, bank=game.bank),
    )
    game.set_state(deal(game.tile_set, layout, bytes(game.seed)))
    (wait_for_players if terms.clock.is_live else start_clock)(game, now)
    return game


def check_room_for_game(player: Player) -> None:
    """Refuse if `player` cannot take on another game."""
    check_active(player)
    if Seat.objects.counted().filter(player=player).count() >= Game.MAX_RUNNING:
        raise Refused(
            _("%(name)s already has %(count)d running games, which is the most allowed."),
            "too_many_games",
            name=player.marked_name,
            count=Game.MAX_RUNNING,
        )
