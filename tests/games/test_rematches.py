from random import Random

import pytest
from django.urls import reverse

from core.refusals import Refused
from games.engine.levels import Level
from games.models import Game, Invitation
from games.rules.layouts import random_layout
from games.rules.turns import Resign
from games.services.bots import bot_player
from games.services.invitations import decline
from games.services.rematches import rematch
from players.services.blocks import block
from tests.games.tables import move, new_game


@pytest.mark.parametrize("asker", [0, 1])
def test_a_rematch_keeps_the_terms_and_the_other_player_starts(alice, bob, asker):
    terms = {"clock": "7d", "check_words": True}
    old = move(new_game(alice, bob, "fr", layout=random_layout(Random(1)), **terms), Resign())
    assert [rematch(old.pair[asker]), rematch(old.pair[asker])] == [None, None]
    new = rematch(old.pair[1 - asker])
    assert [seat.player for seat in new.pair] == [bob, alice]
    assert new.terms == old.terms
    assert new.layout != old.layout
    assert rematch(old.pair[0]) == rematch(old.pair[1]) == new


def test_the_button_follows_the_offer(game, alice, bob, client_for):
    move(game, Resign())
    url = reverse("games:rematch", args=[game.pk])
    hers, his = client_for(alice, htmx=True), client_for(bob, htmx=True)
    assert his.get(url, {"version": ""}).status_code == 204
    assert "Rematch offered" in hers.post(url).text
    assert "Accept the rematch" in his.get(url, {"version": ""}).text
    assert "alice wants a rematch" in his.get("/wordfeud/").text
    new_page = his.post(url)["HX-Redirect"]
    assert f'href="{new_page}"' in hers.get(url, {"version": "asked"}).text


def test_a_declined_rematch_can_be_offered_again(game):
    old = move(game, Resign())
    rematch(old.pair[0])
    decline(Invitation.objects.get())
    assert rematch(old.pair[1]) is None
    assert Invitation.objects.open().get().sender == old.pair[1].player


def test_a_bot_agrees_at_once_and_once(alice):
    old = move(new_game(alice, bot_player(Level(1))), Resign())
    new = rematch(old.pair[0])
    assert new.pair[0].player.is_bot
    assert (rematch(old.pair[0]), Game.objects.count()) == (new, 2)


def test_no_rematch_before_the_end_or_after_a_block(game, alice, bob):
    with pytest.raises(Refused, match="not ended"):
        rematch(game.pair[0])
    block(bob, alice)
    with pytest.raises(Refused, match="cannot play against bob"):
        rematch(move(game, Resign()).pair[0])
