"""Every URL of the site, each with a sound request to make of it in the world."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from django.apps import apps
from django.urls import URLResolver, get_resolver

from tests.conftest import PASSWORD
from tests.players.notices.conftest import PushService
from tests.puzzles.abroad import DUTCH
from tests.puzzles.notation import ANSWER, GRID
from tests.puzzles.playing import day
from tests.training.posing import RIGHT
from tests.wordsite.security.access import access_table

_PARAMETER = re.compile(r"\(\?P<\w+>[^)]*\)|<[\w:]+>")


@dataclass(frozen=True)
class Stop:
    name: str
    route: str
    arguments: list
    query: dict
    form: dict

    @property
    def url(self):
        arguments = iter(self.arguments)
        path = _PARAMETER.sub(lambda _: quote(str(next(arguments)), ":/"), self.route)
        query = urlencode(self.query, doseq=True)
        return "/" + path.rstrip("$") + (f"?{query}" if query else "")


def routes(resolver=None, prefix="", namespace=""):
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern).lstrip("^")
        if isinstance(entry, URLResolver):
            inner = f"{entry.namespace}:" if entry.namespace else ""
            yield from routes(entry, route, namespace + inner)
        else:
            yield namespace + entry.name if entry.name else route, route


def tour(world):
    arguments, queries, forms = (_by_name(one(world)) for one in (_arguments, _queries, _forms))
    table = access_table()
    for name, route in routes():
        if name not in table:
            continue  # One test says so, and the others carry on.
        given = arguments.get(name) or _usual_arguments(world, name, route)
        if "<wordif_language:" in route:
            given = [DUTCH.code, *given]
        yield Stop(name, route, given, queries.get(name, {}), forms.get(name, {}))


def _by_name(table):
    return {name: value for names, value in table.items() for name in names.split()}


def _usual_arguments(world, name, route):
    if not _PARAMETER.search(route) or name.startswith("puzzles:"):
        return []
    if name.startswith("competitions:"):
        division, pairing = world.pairing.division_id, world.pairing.pk
        first = {"divisions": division, "pairings": pairing}.get(route.split("/")[1])
        return [first or world.league.pk, 1][: len(_PARAMETER.findall(route))]
    if name.startswith("games:"):
        return [world.game.pk]
    if name.startswith("admin:puzzles_puzzle_"):
        return [world.coming.pk]
    _admin, app, model, *_ = route.split("/")
    return [apps.get_model(app, model).objects.earliest("pk").pk]


def _arguments(world):
    ended = world.ended
    return {
        "games:replay games:download games:share games:rematch": [ended.pk],
        "games:review games:review_progress": [ended.pk],
        "games:try_again games:try_draft games:try_judge": [ended.pk, 1],
        "games:shared_replay games:shared_download games:shared_bag": [ended.share_token],
        "games:accept games:decline games:withdraw": [world.invitation.pk],
        "games:share_card card_picture": [ended.pk],
        "games:shared_card shared_card_picture": [world.card.token],
        "replay_picture": [ended.share_token],
        "preview_picture": ["site"],
        "games:watch_by_link": [world.game.watch_token],
        "games:accept_challenge": [world.open_challenge.pk],
        "games:withdraw_challenge": [world.challenge.pk],
        "games:join": [world.open_invitation.token],
        "puzzles:puzzle": [day(0)],
        "training:daily training:next_rated": ["en"],
        "training:position training:position_draft": [world.daily.pk],
        "training:mistake training:mistake_draft": [world.mistake.pk],
        "words:two_letter": ["en-us"],
        "profile report_profile players:relation": ["carol"],
        "players:photo": [world.carol.photo_version],
        "group": [world.group.pk],
        "players:group_link": [world.open_group.token],
        "players:friend_link": [world.friend_link.token],
        "players:signup_link": [world.signup_link.token],
        "players:revoke_token": [world.token.pk],
        "players:unsubscribe": [world.unsubscribe],
        "account_confirm_email": [world.confirmation],
        "account_reset_password_from_key": world.reset,
        "mfa_remove_webauthn mfa_edit_webauthn": [world.passkey.pk],
        "admin:app_list": ["words"],
        "admin/(?P<url>.*)$": ["nowhere/"],
    }


def _queries(world):
    return {
        "competitions:new_tournament": {"group": world.league.group_id},
        "games:changes": {"step": 0},
        "puzzles:puzzle": {"guest": ""},
        "words:check words:define": {"word": "EMU"},
        "finder:letters finder:board": {"letters": "CAT"},
        "players:friends": {"name": "carol"},
        "admin:puzzles_puzzle_fill": {"from": day(-42)},
        "admin:autocomplete": {"app_label": "games", "model_name": "seat", "field_name": "game"},
    }


def _forms(world):
    with PushService() as browser:
        subscription = browser.subscription() | {"endpoint": "https://fcm.googleapis.com/a"}
    head = "H8=H I8=E J8=A K8=D"
    plan = {"action": "save", "name": "Spring", "kind": "round_robin", "dictionary": "en-us"}
    plan |= {"clock": "24h", "season_days": 14, "rest_days": 2, "break_minutes": 0}
    terms = {"dictionary": "en-us", "board": "standard"}
    return {
        "games:play games:draft games:try_draft games:try_judge": {"step": 0, "tiles": head},
        "games:swap games:pass games:give_a_day": {"step": 0, "tiles": "H", "days_given": 0},
        "games:chat_send": {"text": "Well played"},
        "games:note": {"text": "Keep the S", "writer": "tour", "edit": 1, "seen": "world.1"},
        "games:chat_read": {"seen": world.game.chat.latest("pk").pk},
        "games:share games:share_card": {"stop": ""},
        "games:lobby": terms,
        "games:new": terms | {"opponent": "carol"},
        "games:computer": terms | {"level": 1},
        "puzzles:puzzle": {"number": 0, "grid": GRID, "do": "word", "text": "FANCY"},
        "puzzles:example": {"number": 0, "grid": GRID, "do": "word", "text": "TRAIN"},  # Dutch too
        "training:position training:position_draft": {"tiles": RIGHT},
        "training:mistake training:mistake_draft": {"tiles": RIGHT},
        "words:suggest": {"dictionary": "en-us", "word": "QQQ"},
        "words:report": {"dictionary": "en-us", "word": "EMU"},
        "competitions:competition": {"action": "enter"},
        "competitions:new_league competitions:new_tournament competitions:organise": plan,
        "competitions:correct": {
            "first": 400,
            "second": 300,
            "ending": "board",
            "reason": "Agreed",
        },
        "delete_account": {"name": "alice"},
        "players:preferences": {"time_zone": "Asia/Tokyo"},
        "players:face": {"display_name": "Åsa de Vries"},
        "report_profile": {"reason": "Rude"},
        "players:new_token": {"name": "My bot", "scope": "play", "key": "once"},
        "players:name": {"username": "renamed"},
        "players:vacation": {"first_day": day(9), "last_day": day(10)},
        "players:relation": {"action": "request"},
        "players:new_group group": {"action": "rename", "name": "Cousins"},
        "players:add_device players:remove_device": subscription,
        "account_login account_reauthenticate": {"login": "alice", "password": PASSWORD},
        "account_signup": {"username": "dan", "email": "dan@example.org", "password1": PASSWORD},
        "account_reset_password": {"email": "carol@example.org"},
        "account_email": {"action_add": "", "email": "new@example.org"},
        "admin:puzzles_puzzle_add": {"date": day(9), "answer": ANSWER, "grid": GRID, "save": ""},
        "admin:puzzles_puzzle_move": {"date": day(9)},
    }
