"""Moves made while Redis is down, and how the bots and notices catch up afterwards."""

import time
from contextlib import suppress

from allauth.account.models import EmailAddress
from django.utils import timezone

from benchmarks.large_site.browser import Browser
from benchmarks.large_site.crowd import new_bot_games, new_scripts, passing
from benchmarks.large_site.ledger import Ledger
from benchmarks.large_site.servers import Servers
from games.models import Game
from players.models import Notice, Player
from players.notices.choices import choose
from tests.processes.site import wait_for

_GAMES = 10
_DOWN_SECONDS = 10
_CATCH_UP_SECONDS = 240


def without_redis(servers: Servers, port: int, ledger: Ledger) -> dict[str, float]:
    """What is left at the end also counts any work that earlier faults dropped."""
    scripts, bot_games = new_scripts("patient", _GAMES), new_bot_games("waiting", _GAMES)
    addresses = [_ask_for_mail(script.people[1].name) for script in scripts]
    requests = [script.next_move() for script in scripts]
    requests += (passing(game_id, person, 0) for game_id, person in bot_games.items())

    def left() -> dict[str, int]:
        mail = "".join(file.read_text() for file in servers.mail_folder.glob("*"))
        return {
            "bots_waiting": Game.objects.running().filter(deadline=None).count(),
            "notices_waiting": Notice.objects.filter(due_at__lte=timezone.now()).count(),
            "mails_missing": sum(f"To: {address}" not in mail for address in addresses),
        }

    servers.redis.kill()
    browser, failures = Browser(port), ledger.failures
    refused = sum(ledger.deliver(browser, request).status != 200 for request in requests)
    time.sleep(_DOWN_SECONDS)
    print(f"With Redis down, after {len(requests)} moves: {left()}", flush=True)
    servers.redis.start()
    began = time.monotonic()
    with suppress(TimeoutError):
        wait_for(lambda: not any(left().values()), "the workers", _CATCH_UP_SECONDS)
    return {
        "moves_failed_without_redis": refused + ledger.failures - failures,
        "catch_up_s": round(time.monotonic() - began),
        **left(),
    }


def _ask_for_mail(name: str) -> str:
    player, address = Player.objects.get(username=name), f"{name}@example.com"
    EmailAddress.objects.create(user=player, email=address, verified=True, primary=True)
    choose(player, push=[], mail=[Notice.Kind.TURN])
    return address
