"""examples/bot.py, run as its manual says, against a real site."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from tests.processes.site import ROOT, wait_for

pytestmark = pytest.mark.processes

EXAMPLE = ROOT / "examples" / "bot.py"
_TOKENS = """
import json
from players.models import Player, Token
from players.services import tokens
players = [Player.objects.create_user(name) for name in ("ada", "bea")]
print(json.dumps([tokens.make(player, "Bot", Token.Scope.PLAY)[0] for player in players]))
"""


@contextmanager
def running_bot(site, token, log):
    env = os.environ | {"BOT_TOKEN": token, "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    with log.open("w") as output:
        bot = subprocess.Popen(
            [sys.executable, EXAMPLE, site.url], env=env, stdout=output, stderr=output
        )
    try:
        yield bot
    finally:
        bot.kill()
        bot.wait()


def api_of(site, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=f"{site.url}/api/v1", headers=headers, timeout=30, trust_env=False)


def test_two_example_bots_finish_a_live_game_through_a_restart(site, tmp_path):
    tokens, logs = site.python(_TOKENS), [tmp_path / "ada.log", tmp_path / "bea.log"]
    site.start("--only", "web")
    with ExitStack() as stack:
        ada, bea = (stack.enter_context(api_of(site, token)) for token in tokens)
        assert [one.post("/me/bot").json()["bot"] for one in (ada, bea)] == [True, True]
        bots = [
            stack.enter_context(running_bot(site, token, log))
            for token, log in zip(tokens, logs, strict=True)
        ]

        def all_said(text):
            said = [log.read_text() for log in logs]
            assert [bot.poll() for bot in bots] == [None, None], said
            return all(text in one for one in said)

        def games():
            return ada.get("/games").json()["items"]

        wait_for(lambda: all_said("is ready"), "the bots to connect", 180)
        wish = {"opponent": "bea", "dictionary": "en-us", "clock": "10+10"}
        ada.post("/invitations", json=wish).raise_for_status()
        wait_for(lambda: any(game["step"] >= 2 for game in games()), "the first moves")
        site.stop()
        wait_for(lambda: all_said("No answer"), "the bots to miss the site")
        assert not any("Game" in log.read_text() for log in logs)
        site.start("--only", "web")
        wait_for(lambda: any(game["over"] for game in games()), "the end of the game")

        [game] = games()
        assert game["ending"] in ("went_out", "passes")
        assert min(side["score"] for side in game["sides"]) > 100
        ladder = ada.get("/leaderboards/bots").json()["items"]
        assert {row["player"]["name"] for row in ladder if row["rating"]} == {"ada", "bea"}
        wait_for(lambda: all_said(f"Game {game['id']}: "), "the bots to hear of it")
    assert not any(token in site.output for token in tokens)
