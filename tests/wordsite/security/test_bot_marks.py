"""Nothing that names a bot leaves out that it is one, even once its account is deleted."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from competitions.models import Place
from core.refusals import Refused
from games.services.invitations import invite
from players.models import Player
from players.services import blocks, friends
from tests.competitions.playing import entered
from tests.games.tables import new_game
from tests.wordsite.security.access import access_table
from tests.wordsite.security.api_access import api_access_table, api_tour, program_of
from tests.wordsite.security.tour import tour
from tests.wordsite.security.world import client_of, undone

pytestmark = pytest.mark.one_database

# A name that is only there to be sent back, is part of any address, or is a nickname in GCG.
_NOT_SHOWN = re.compile(
    r'\b(href|action|value|hx-get|data-invites)="[^"]*"|\w+@\w|^(#player\d \S+|>\S+|#note \S+)',
    re.MULTILINE,
)
_MARK = r'( \[BOT\]|</bdi> <span class="badge bot-mark">)'


def people_in(reply, name):
    if isinstance(reply, dict):
        yield from [reply] if reply.get("name") == name else ()
        reply = list(reply.values())
    for part in reply if isinstance(reply, list) else ():
        yield from people_in(part, name)


@pytest.mark.parametrize("deleted", [False, True])
def test_every_page_file_and_reply_that_names_a_bot_marks_it(world, deleted):
    new_game(world.alice, world.outsider)  # With two opponents, her list can be filtered.
    stops, calls = list(tour(world)), list(api_tour(world))
    bots = Player.objects.filter(pk__in=[world.bob.pk, Place.objects.earliest("pk").player_id])
    bots.update(declared_bot=True, display_name="")
    names = {bot.name for bot in bots}
    if deleted:
        bots.update(deleted_at=timezone.now(), is_active=False)
        names = {"Former player"}
    named = rf"\b({'|'.join(names)})\b"

    table, texts = access_table(), {}
    for stop in stops:
        viewer = "superuser" if stop.route.startswith("admin/") else "alice"
        if viewer in table[stop.name][0] and not stop.route.startswith("accounts/"):
            with undone():
                body = client_of(world, viewer).get(stop.url).getvalue()
            texts[stop.name] = _NOT_SHOWN.sub("", body.decode(errors="replace"))
    del texts["delete_account"]  # It tells what Alice would be called.
    naming = {page for page, text in texts.items() if re.search(named, text)}
    assert {"games:game", "games:download", "competitions:division_table"} <= naming
    assert {"download_data", "admin:games_game_change", "admin:games_report_change"} <= naming
    unmarked = [
        f"{page}: {found[0]}"
        for page, text in texts.items()
        for found in re.finditer(rf".{{0,40}}{named}(?!{_MARK}).{{0,40}}", text)
    ]
    assert not unmarked, "\n".join(unmarked)

    people = []
    for call in calls:
        if call.method == "get" and "alice" in api_access_table()[call.name]:
            reply = call.send(program_of(world, "alice"))
            is_json = reply["Content-Type"].startswith("application/json")
            for name in names:
                if is_json and f'"{name}"' in reply.body:
                    found = list(people_in(reply.json(), name))
                    assert found, call.name
                    people += found
    assert {person["bot"] for person in people} == {True}


@pytest.fixture
def robo(make_player):
    return make_player("robo", declared_bot=True)


def test_a_refusal_that_names_a_bot_marks_it(alice, robo, terms):
    def refuses(call, *arguments):
        with pytest.raises(Refused, match=r"robo \[BOT\]"):
            call(*arguments)

    blocks.block(robo, alice)
    refuses(friends.send_request, alice, robo)
    refuses(invite, alice, robo, terms)


def test_a_confirmation_that_names_a_bot_marks_it(alice, robo, client_for):
    client = client_for(alice)
    form = {"dictionary": "en-us", "board": "standard", "opponent": "robo"}
    assert "invited robo [BOT]." in client.post(reverse("games:new"), form, follow=True).text
    relation = reverse("players:relation", args=["robo"])
    assert "blocked robo [BOT]." in client.post(relation, {"action": "block"}, follow=True).text


def test_a_list_of_the_games_with_a_bot_marks_it(alice, robo, client_for):
    new_game(alice, robo)
    page = client_for(alice).get(reverse("games:list"), {"opponent": "ROBO"})
    assert "Only games with robo [BOT]." in page.text


def test_a_withdrawn_bot_is_marked_for_the_organiser(client_for):
    league, [organiser, bot] = entered(2)
    Player.objects.filter(pk=bot.pk).update(declared_bot=True)
    client, path = client_for(organiser), reverse("competitions:organise", args=[league.pk])

    def after(action):
        return client.post(path, {"action": action, "name": bot.name}, follow=True).text

    assert f"{bot.name} [BOT] is withdrawn." in after("remove")
    assert f">{bot.name} [BOT]</bdi>" in client.get(path).text
    assert f"{bot.name} [BOT] can enter again." in after("let_back")
