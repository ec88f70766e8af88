"""Moves made while Redis is down, and how bots, notices and reviews catch up afterwards."""

import time

from allauth.account.models import EmailAddress
from django.utils import timezone

from benchmarks.large_site.browser import Browser
from benchmarks.large_site.dealing import new_bot_games, new_scripts, passing
from benchmarks.large_site.ledger import Ledger
from benchmarks.large_site.leftovers import wait_out
from benchmarks.large_site.servers import Servers
from benchmarks.large_site.tables import Request
from games.models import ClockState, Game, Review
from games.models.notice_kinds import NoticeKind
from games.services.reviews import request_review
from players.models import Notice, Player
from players.notices.choices import choose

_GAMES = 10


def without_redis(servers: Servers, port: int, ledger: Ledger, seconds: int) -> dict[str, float]:
    scripts, bot_games = new_scripts("patient", _GAMES), new_bot_games("waiting", _GAMES)
    addresses = [_ask_for_mail(script.people[1].name) for script in scripts]
    # The end of a game is mailed at once, where turns are held to be gathered.
    requests = [
        Request("move", one.people[0], f"/wordfeud/{one.game_id}/resign/", {"step": 0})
        for one in scripts
    ]
    requests += (passing(game_id, person, 0) for game_id, person in bot_games.items())
    [reviewed] = new_scripts("curious", 1, api=True)
    requests += (reviewed.next_move() for _ in reviewed.plays)

    def mails() -> list[int]:
        mail = "".join(file.read_text() for file in servers.mail_folder.glob("*"))
        return [mail.count(f"To: {address}") for address in addresses]

    def left() -> dict[str, int]:
        review = Review.objects.get(game=reviewed.game_id)
        return {
            "bots": Game.objects.running().filter(clock_state=ClockState.BOT).count(),
            "notices": Notice.objects.filter(due_at__lte=timezone.now()).count(),
            "mails": mails().count(0),
            "review turns": review.total - review.done,
        }

    servers.redis.kill()
    browser, failures = Browser(port), ledger.failures
    refused = sum(ledger.deliver(browser, request).status != 200 for request in requests)
    time.sleep(seconds)
    request_review(Game.objects.get(pk=reviewed.game_id))
    print(f"With Redis down, after {len(requests)} moves, these wait: {left()}", flush=True)
    servers.redis.start()
    began = time.monotonic()
    wait_out(left)
    return {
        "moves_failed_without_redis": refused + ledger.failures - failures,
        "catch_up_s": round(time.monotonic() - began, 1),
        "mails_missing": mails().count(0),
        "mails_doubled": sum(count > 1 for count in mails()),
    }


def _ask_for_mail(name: str) -> str:
    player, address = Player.objects.get(username=name), f"{name}@example.com"
    EmailAddress.objects.create(user=player, email=address, verified=True, primary=True)
    choose(player, push=[], mail=[NoticeKind.GAME_END])
    return address
