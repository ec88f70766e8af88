"""The real server stamps a request when it is in, and a live turn is charged up to that stamp."""

from datetime import timedelta

import httpx
from django.urls import reverse
from django.utils import timezone

from games.models import ClockState, Game
from games.views import actions
from tests.games.tables import new_game
from tests.streaming import streaming_server


def test_time_spent_inside_the_site_is_not_charged(
    transactional_db, alice, bob, client_for, travel, monkeypatch
):
    game, began = new_game(alice, bob, clock="20+0"), timezone.now()
    Game.objects.update(
        clock_state=ClockState.RUNNING, counted_from=began, deadline=began + game.bank
    )
    player_of, held_up = actions.player_of, began + timedelta(minutes=10)

    def slowly(request):
        travel(held_up)
        return player_of(request)

    monkeypatch.setattr(actions, "player_of", slowly)
    browser = client_for(alice)
    browser.get(game.get_absolute_url())
    cookies = {name: morsel.value for name, morsel in browser.cookies.items()}
    with streaming_server() as url:
        httpx.post(
            url + reverse("games:pass", args=[game.pk]),
            data={"step": 0, "csrfmiddlewaretoken": cookies["csrftoken"]},
            cookies=cookies,
            trust_env=False,
            timeout=30,
        )
    assert Game.objects.get().moved_at >= held_up
    assert timedelta(milliseconds=game.moves.get().took_ms) < timedelta(minutes=5)
