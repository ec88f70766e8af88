"""Finds a leak by doing the same thing twice: as things stand, and with other secrets.

Whatever differs depends on a secret, however it is spelled, counted or ordered.
"""

import difflib
import re
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from string import ascii_uppercase
from unittest.mock import patch

from django.core import mail

from games.models import Game, Move, Seat
from games.rules.bag import Bag, seed_hash
from players.notices import gathering
from players.notices.delivery import send_due
from players.services.changes import counter_of
from puzzles.models import Puzzle
from tests.wordsite.security.world import client_of, undone

SEED, OTHER_SEED = bytes(range(100, 132)), bytes(range(32))
_NEXT_LETTER = dict(zip(ascii_uppercase, ascii_uppercase[1:] + "A", strict=True))
# CSRF tokens and form keys are made afresh for each page, and the seed's hash is public.
_EXPECTED = re.compile(
    r'name="key" value="\w+"|'
    rf"\b[A-Za-z0-9]{{64}}\b|{seed_hash(SEED)[:8]}\w*|{seed_hash(OTHER_SEED)[:8]}\w*|\d+ ms"
)


class Leak(AssertionError):
    pass


class Spy:
    """Collects all that reaches one viewer."""

    def __init__(self, world, viewer, push_service, caplog):
        self.world, self.viewer, self.push, self.log = world, viewer, push_service, caplog
        self.player = getattr(world, viewer)
        self.client = client_of(world, viewer)

    def get(self, url, **options):
        return _text_of(client_of(self.world, self.viewer).get(url, **options))

    def post(self, url, form):
        client = client_of(self.world, self.viewer)
        return _text_of(client.post(url, form, HTTP_HX_REQUEST="true"))

    def notices(self):
        """The mail and pushes that are due, and the number that the event stream would send."""
        mail.outbox.clear()
        self.push.messages.clear()
        with patch.multiple(gathering, _QUIET=timedelta(), _GAP=timedelta()):
            send_due()
        mails = [f"{m.subject}\n{m.body}" for m in mail.outbox if m.to == [self.player.email]]
        return "\n".join([*mails, *map(str, self.push.messages), str(counter_of(self.player.pk))])

    def compare(self, other_secrets, *looks):
        """Take each look with other secrets, and then for real. Gives what the real ones saw."""
        with undone(), other_secrets:
            imagined = [self._take(look) for look in looks]
        seen = [self._take(look) for look in looks]
        for one, other in zip(seen, imagined, strict=True):
            lines = (_EXPECTED.sub("", text).splitlines() for text in (one, other))
            if difference := "\n".join(difflib.unified_diff(*lines, n=0)):
                raise Leak(f"{self.viewer}: {one.splitlines()[0]}\n{difference:.1500}")
            if SEED.hex() in one:
                raise Leak(f"{self.viewer}: {one.splitlines()[0]} holds the seed")
        return seen

    def _take(self, look):
        self.log.clear()
        return "\n".join([look(), *self.log.messages])


def _text_of(reply):
    request = reply.wsgi_request
    assert reply.status_code < 500, request.get_full_path()
    headers = [f"{name}: {value}" for name, value in reply.items() if name != "X-Request-ID"]
    body = reply.getvalue().decode(errors="backslashreplace")  # It may be a picture.
    return "\n".join([f"{reply.status_code} {request.get_full_path()}", *headers, body])


@contextmanager
def other_tiles(game, viewer):
    """Changes each tile that `viewer` cannot see, and the seed. Their own draws stay the same."""
    game = Game.objects.get(pk=game.pk)
    bag, opponent = game.state().bag, game.seat_of(viewer).other
    Game.objects.filter(pk=game.pk).update(seed=OTHER_SEED, bag=_shifted(game.bag))
    Seat.objects.filter(pk=opponent.pk).update(rack=_shifted(opponent.rack))
    for swap in game.moves.filter(kind=Move.Kind.SWAP, seat=opponent.number):
        Move.objects.filter(pk=swap.pk).update(tiles=_shifted(swap.tiles))
    draw = Bag.draw

    def draw_the_same(other_bag, count):
        if other_bag.seed != OTHER_SEED:
            return draw(other_bag, count)
        drawn, rest = draw(bag, count)
        return drawn, replace(other_bag, tiles=other_bag.tiles[len(drawn) :], draws=rest.draws)

    with patch.object(Bag, "draw", draw_the_same):
        yield


def _shifted(tiles):
    return [_NEXT_LETTER.get(tile, "Q") for tile in tiles]


@contextmanager
def other_answer(answer):
    Puzzle.objects.update(answer=answer)
    yield
