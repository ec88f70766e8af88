"""What a league's players see and do."""

import csv
import io
import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from competitions.display.division import division_view
from competitions.display.spreadsheets import as_csv
from competitions.models import Entry, Pairing
from competitions.services import corrections, entries, organising
from players.models import Player
from tests.competitions.playing import (
    beat,
    begun,
    division_of,
    entered,
    pairing_of,
    plan,
    play_all,
    sweep,
)
from tests.games.tables import new_game

pytestmark = pytest.mark.django_db


def url(name, *arguments):
    return reverse(f"competitions:{name}", args=arguments)


def rows_of(reply):
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))


def test_one_tap_joins_and_the_page_says_what_the_start_waits_for(client_for):
    league, members = entered(2, spare=1)
    client, page = client_for(members[2]), league.get_absolute_url()
    before = client.get(page).text
    assert "2 more players must join" in before
    assert "promise to use no word finder" in before
    after = client.post(page, {"action": "enter"}, follow=True).text
    assert "1 more player must join" in after
    assert "You are in." in after
    assert client.post(page, {"action": "cheat"}).status_code == 422


def test_table_has_its_lines_and_says_what_is_needed_to_go_up():
    _league, members = begun(24)
    top = division_view(division_of(members[0]), members[0].pk)
    assert [line.zone for line in top.lines] == [""] * 6 + ["down"] * 2
    assert [line.below_a_line for line in top.lines] == [""] * 6 + ["down", ""]
    division = division_of(members[-1])
    me, *others = (place.player for place in division.places.order_by("-seed"))

    def seen_by(player):
        return division_view(division, player.pk)

    assert seen_by(me).prospect == "Win 7 more games and you are sure to go up."
    first_moves = Pairing.objects.filter(first=me).values_list("game", flat=True)
    assert seen_by(me).my_turns == sorted(first_moves)
    for other in others:
        beat(me, other)
    view = seen_by(me)
    assert (view.lines[0].face.name, view.lines[0].zone, view.lines[1].below_a_line) == (
        me.name,
        "up",
        "up",
    )
    assert [cell and cell.text for cell in view.lines[0].cells] == [None] + ["+100"] * 7
    assert [cell and cell.text for cell in view.lines[1].cells] == ["−100", None] + ["•"] * 6
    assert (view.prospect, view.mine_to_play) == ("You are sure to go up.", [])
    assert seen_by(others[0]).prospect == "You can no longer go up this season."
    assert len(seen_by(others[0]).mine_to_play) == 6
    assert seen_by(members[0]).prospect == ""


def test_cross_table_opens_each_game_for_players_and_for_clubmates(client_for):
    league, members = begun(4, spare=1)
    pairing = pairing_of(members[0], members[1])
    page = client_for(members[4]).get(league.get_absolute_url()).text
    assert {int(pk) for pk in re.findall(r"/pairings/(\d+)/", page)} == set(
        Pairing.objects.values_list("pk", flat=True)
    )
    assert (
        client_for(members[0]).get(url("game", pairing.pk)).url == pairing.game.get_absolute_url()
    )
    watched = client_for(members[4]).get(url("game", pairing.pk), follow=True)
    assert (watched.status_code, "Club1" in watched.text) == (200, True)


def test_open_table_is_redrawn_only_when_it_differs(client_for):
    _league, members = begun(4)
    page = client_for(members[0]).get(division_of(members[0]).get_absolute_url()).text
    address, client = re.search(r'hx-get="(\S+)"', page)[1], client_for(members[0], htmx=True)
    assert client.get(address).status_code == 204
    beat(members[2], members[3])
    assert "+100" in client.get(address).text


def test_sitting_out_and_withdrawing(client_for):
    league, members = begun(6)

    def press(action):
        page = league.get_absolute_url()
        return client_for(members[5]).post(page, {"action": action}, follow=True).text

    assert "You will sit out the next season" in press("sit_out")
    assert "You will sit out" not in press("play_on")
    press("sit_out")
    play_all()
    organising.close_now(members[0], league)
    organising.start_now(members[0], league)
    page = press("sit_out")
    assert "two seasons in a row" in page
    assert "You are sitting this season out" in page
    assert "Join from the next season" in press("withdraw")
    assert Entry.objects.get(player=members[5]).status == "withdrawn"


def test_past_seasons_and_the_profile_show_the_title_and_the_climb(client_for, outsider):
    league, members = begun(16)
    champion, climber = members[0], division_of(members[-1]).places.earliest("player").player
    play_all()
    organising.close_now(champion, league)
    organising.start_now(champion, league)
    client = client_for(members[3])
    assert "Won by <b>Club0</b>" in client.get(url("seasons", league.pk)).text
    first = client.get(url("season", league.pk, 1)).text
    assert (first.count('"Promotion"'), first.count('"Relegation"')) == (2, 2)
    found = client.get(url("season", league.pk, 2), {"player": climber.name.upper()}).text
    assert re.findall(r">Division (\S+)</a>", found) == ["1"]
    assert "</bdi> · Season 1" in client.get(f"/players/{champion.name}/").text
    climb = client.get(f"/players/{climber.name}/").text
    assert re.findall(r'title="Division (\S+), season (\d)"', climb) == [("1", "2"), ("2.1", "1")]
    assert "Winter" not in client_for(outsider).get(f"/players/{champion.name}/").text


def test_group_s_competition_does_not_exist_for_outsiders(client_for, make_player):
    league, members = begun(4)
    division, pairing = division_of(members[0]).pk, Pairing.objects.first().pk
    arguments = {
        "competition organise projector seasons": [league.pk],
        "season season_table season_results": [league.pk, 1],
        "division results division_table division_results": [division],
        "game correct": [pairing],
    }
    client = client_for(make_player("admin", is_staff=True, is_superuser=True))
    for names, given in arguments.items():
        for name in names.split():
            assert client.get(url(name, *given)).status_code == 404, name
    assert client.post(url("competition", league.pk), {"action": "enter"}).status_code == 404
    assert client.get(url("new_league"), {"group": league.group_id}).status_code == 404
    assert "Winter" not in client.get(url("list")).text
    for page in (url("list"), league.group.get_absolute_url()):
        assert "Season 1 ends" in client_for(members[1]).get(page).text


def test_tables_and_results_download(client_for):
    league, members = begun(4)
    beat(members[1], members[0])
    pairing = pairing_of(members[0], members[1])
    corrections.correct(members[0], pairing, '=HYPERLINK("x"), Åsa said', (410, 400))
    client = client_for(members[2])
    table = rows_of(client.get(url("season_table", league.pk, 1)))
    assert [(row["rank"], row["points"], row["spread"]) for row in table] == [
        ("1", "2", "10"),
        ("2", "0", "0"),
        ("2", "0", "0"),
        ("4", "0", "-10"),
    ]
    reply = client.get(url("division_results", pairing.division_id))
    assert "winter-season-1-division-1-results.csv" in reply["Content-Disposition"]
    [finished] = [row for row in rows_of(reply) if row["ending"] != "running"]
    assert (finished["first"], finished["first_score"], finished["correction"]) == (
        pairing.first.name,
        "410",
        '\'=HYPERLINK("x"), Åsa said',
    )


@pytest.mark.parametrize("text", ["=1+1", "-x", "+x", "@x", " =1", "\t=1", "a;=1", 'a;"=1', "＝1"])
def test_no_cell_is_a_formula_whatever_the_spreadsheet_splits_at(text):
    written = as_csv([[text, -5]]).decode("utf-8-sig")
    for separator in ",;\t":
        [cells] = csv.reader(io.StringIO(written), delimiter=separator)
        assert not any(
            cell.strip(' \t"').startswith(tuple("=+-@＝")) for cell in cells if cell != "-5"
        )
    assert written.endswith(",-5\r\n")


def test_division_s_page_reads_no_more_in_a_larger_league(client_for, make_player):
    staff = make_player("staff", is_staff=True, is_superuser=True)
    counts = []
    for size in (8, 24):
        league = organising.create(staff, None, plan())
        players = Player.objects.bulk_create(Player(username=f"p{size}-{n}") for n in range(size))
        for player in players:
            entries.enter(player, league)
        sweep()
        client = client_for(players[0])
        client.get("/privacy/")
        for page in (division_of(players[0]), league):
            with CaptureQueriesContext(connection) as queries:
                client.get(page.get_absolute_url())
            counts.append(len(queries))
            assert not [q for q in queries if "COUNT" in q["sql"] and "competitions_" in q["sql"]]
    assert counts[:2] == counts[2:]


def test_open_page_is_loaded_again_to_follow_a_new_season_s_division(client_for):
    league, members = entered(4)
    client = client_for(members[0], htmx=True)

    def asked_by_a_new_page():
        page = client_for(members[0]).get(league.get_absolute_url()).text
        return unescape(re.search(r'hx-get="(\S+)"', page)[1])

    before = asked_by_a_new_page()
    assert client.get(before).status_code == 204
    sweep()
    assert client.get(before)["HX-Refresh"] == "true"
    assert client.get(asked_by_a_new_page()).status_code == 204


def test_group_s_page_shows_its_league_s_games_but_no_private_one(client_for):
    league, members = begun(4, spare=2)
    private = new_game(members[4], members[0])
    page = client_for(members[5]).get(league.group.get_absolute_url()).text
    shown = {int(pk) for pk in re.findall(r'href="/wordfeud/(?:watch/)?(\d+)/', page)}
    assert len(shown) == 5
    assert private.pk not in shown
