from unittest.mock import patch

import pytest

from core.limits import Limit, TooFast
from tests.wordsite.security.tour import tour
from tests.wordsite.security.world import client_of, undone

# Sign-in and sign-up have allauth's limits, which tests/players/test_accounts.py runs into.
LIMITED = {
    "post": """
        games:play games:swap games:pass games:resign puzzles:puzzle games:chat_send games:report
        games:new games:computer games:rematch players:relation players:new_group
        players:add_device training:position training:mistake training:next_rated""",
    "get": "players:friends finder:letters finder:board download_data",
}


@pytest.mark.parametrize("method", LIMITED)
def test_moves_searches_and_messages_stop_at_their_limits(world, method):
    stops = {stop.name: stop for stop in tour(world)}
    for name in LIMITED[method].split():
        stop, client = stops[name], client_of(world, "alice")
        with undone(), patch.object(Limit, "spend", side_effect=TooFast("Too often", "too_fast")):
            form = [stop.form] if method == "post" else []
            reply = getattr(client, method)(stop.url, *form, follow=True)
        assert "Too often" in reply.text, name
