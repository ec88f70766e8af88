"""A watcher learns nothing of either rack, a swap, a draft, the bag, the seed or the chat."""

from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import pytest
from django.urls import reverse

from games.display import public
from games.models import Game, Watchers
from games.rules.turns import Resign, Swap
from games.services.chat import send_message
from games.views.watching import draw_game
from tests.games.tables import best_action, move, new_game, stored
from tests.players.notices.conftest import push_service  # noqa: F401
from tests.puzzles.playing import befriend
from tests.wordsite.security.spying import SEED, Leak, other_tiles
from tests.wordsite.security.test_secrets import request_for, spy_on  # noqa: F401
from tests.wordsite.security.world import client_of

pytestmark = pytest.mark.one_database


@pytest.fixture
def game(world):
    befriend(world.outsider, world.bob)
    game = new_game(world.alice, world.bob, seed=int.from_bytes(SEED), watchers=Watchers.LINK)
    send_message(game.pair[1], "Good luck")
    return game


@pytest.fixture
def look_on(world, spy_on):  # noqa: F811
    """Compares the drawing, and what a friend and a guest can fetch in turn. Gives the drawing."""
    friend, guest = spy_on("outsider"), spy_on("visitor")

    @contextmanager
    def other_secrets(game):
        if not game.is_over:
            _url, form = request_for(game, best_action(game))
            draft = reverse("games:draft", args=[game.pk])
            assert client_of(world, game.mover.player.name).post(draft, form).status_code == 200
        game.chat.update(text="Bad luck")
        send_message(game.pair[0], "I have the Q")
        with other_tiles(game, world.alice), other_tiles(game, world.bob):
            yield

    def look(game, *more):
        page = reverse("games:watch", args=[game.pk])
        link = reverse("games:watch_by_link", args=[game.watch_token])
        pages = [
            partial(friend.get, page),
            partial(guest.get, f"{link}?big"),
            partial(guest.get, link, HTTP_HX_REQUEST="true"),
        ]
        looks = [partial(draw_game, game.topic), *(pages if more else [pages[game.step % 3]])]
        others = [partial(friend.get, url) for url in more]
        seen = friend.compare(other_secrets(game), *looks, *others)
        assert all(f'data-step="{game.step}"' in text for text in seen[: len(looks)])
        return seen[0]

    return look


def test_nothing_that_watchers_get_in_a_whole_game_depends_on_its_secrets(world, game, look_on):
    own = ("", "changes/?step=0", "chat/", "bag/", "replay/", "review/", "game.gcg")
    elsewhere = ["/wordfeud/", "/players/bob/", *(game.get_absolute_url() + page for page in own)]
    while not game.is_over:
        look_on(game, *(elsewhere if game.step == 5 else []))
        swap = Swap(tuple(game.mover.rack[:3]))
        game = stored(move(game, swap if game.step in (2, 3) else best_action(game)))
    assert not game.bag
    assert "Swapped 3 tiles" in look_on(game, *elsewhere)


def test_the_racks_of_a_resigned_game_stay_hidden(game, look_on):
    assert "alice resigned." in look_on(stored(move(game, Resign())), "/players/bob/")


@pytest.mark.parametrize("number", [0, 1])
def test_a_planted_leak_of_either_rack_is_found(game, look_on, monkeypatch, number):
    side = public._side

    def leaky(seat, clock):
        rack = Game.objects.get(pk=game.pk).pair[number].rack
        return replace(side(seat, clock), bank=str(sum(map(ord, rack))))

    monkeypatch.setattr(public, "_side", leaky)
    with pytest.raises(Leak):
        look_on(game)
