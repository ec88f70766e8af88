"""Every URL of the site, each with a sound request to make of it in the world."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from django.apps import apps
from django.urls import URLResolver, get_resolver

from tests.conftest import PASSWORD
from tests.players.notices.conftest import PushService
from tests.puzzles.notation import ANSWER, GRID
from tests.puzzles.playing import day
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
    arguments, queries, forms = map(_by_name, (_arguments(world), _queries(), _forms(world)))
    table = access_table()
    for name, route in routes():
        if name not in table:
            continue  # One test says so, and the others carry on.
        given = arguments.get(name) or _usual_arguments(world, name, route)
        yield Stop(name, route, given, queries.get(name, {}), forms.get(name, {}))


def _by_name(table):
    return {name: value for names, value in table.items() for name in names.split()}


def _usual_arguments(world, name, route):
    if not _PARAMETER.search(route):
        return []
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
        "games:join": [world.open_invitation.token],
        "puzzles:puzzle": [day(0)],
        "words:two_letter": ["en-us"],
        "profile players:relation": ["carol"],
        "players:group": [world.group.pk],
        "players:group_link": [world.open_group.token],
        "players:friend_link": [world.friend_link.token],
        "players:signup_link": [world.signup_link.token],
        "players:unsubscribe": [world.unsubscribe],
        "account_confirm_email": [world.confirmation],
        "account_reset_password_from_key": world.reset,
        "mfa_remove_webauthn mfa_edit_webauthn": [world.passkey.pk],
        "admin:app_list": ["words"],
        "admin/(?P<url>.*)$": ["nowhere/"],
    }


def _queries():
    return {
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
    terms = {"dictionary": "en-us", "board": "standard"}
    return {
        "games:play games:draft games:try_draft games:try_judge": {"step": 0, "tiles": head},
        "games:swap games:pass games:give_a_day": {"step": 0, "tiles": "H", "days_given": 0},
        "games:chat_send": {"text": "Well played"},
        "games:chat_read": {"seen": world.game.chat.latest("pk").pk},
        "games:share": {"stop": ""},
        "games:new": terms | {"opponent": "carol"},
        "games:computer": terms | {"level": 1},
        "puzzles:puzzle": {"number": 0, "grid": GRID, "do": "word", "text": "FANCY"},
        "words:suggest": {"dictionary": "en-us", "word": "QQQ"},
        "words:report": {"dictionary": "en-us", "word": "EMU"},
        "delete_account": {"name": "alice"},
        "players:preferences": {"time_zone": "Asia/Tokyo"},
        "players:relation": {"action": "request"},
        "players:new_group players:group": {"action": "rename", "name": "Cousins"},
        "players:add_device players:remove_device": subscription,
        "account_login account_reauthenticate": {"login": "alice", "password": PASSWORD},
        "account_signup": {"username": "dan", "email": "dan@example.org", "password1": PASSWORD},
        "account_reset_password": {"email": "carol@example.org"},
        "account_email": {"action_add": "", "email": "new@example.org"},
        "admin:puzzles_puzzle_add": {"date": day(9), "answer": ANSWER, "grid": GRID, "save": ""},
        "admin:puzzles_puzzle_move": {"date": day(9)},
    }
