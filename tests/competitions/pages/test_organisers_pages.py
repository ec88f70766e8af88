"""What organisers do, and what a club night shows."""

import re
from datetime import UTC, timedelta

import pytest

from competitions.models import Competition, Pairing
from competitions.services import organising
from players.models import Player
from tests.competitions.pages.test_league_pages import url
from tests.competitions.playing import beat, begun, entered, figures, new_club, pairing_of, play_all

pytestmark = pytest.mark.django_db


def as_shown(client, page):
    """What the page's form sends if nothing is touched."""
    reply = client.get(page)
    values = {field.name: field.value() for field in reply.context["form"]}
    if values.get("starts_at"):
        values["starts_at"] = re.search(r'"starts_at" value="(.*?)"', reply.text)[1]
    return {name: value for name, value in values.items() if value not in (None, False)}


def test_league_needs_only_a_name_and_starts_in_the_organiser_s_time_zone(client_for):
    group, [organiser, member] = new_club(2)
    Player.objects.update(time_zone="Asia/Tokyo")
    client, page = client_for(organiser), f"{url('new_league')}?group={group.pk}"
    fields = as_shown(client, page) | {"name": "<i>Winter</i>"}
    assert client_for(member).post(page, fields).status_code == 403
    assert client.post(url("new_league"), fields).status_code == 403
    assert "&lt;i&gt;Winter" in client.post(page, fields, follow=True).text
    league = Competition.objects.get()
    assert (league.group, league.kind, league.clock, league.season_days) == (
        group,
        "league",
        "8h+48h",
        14,
    )
    assert league.starts_at.astimezone(UTC).hour == 3


def test_staff_make_the_site_s_league_which_the_menu_leads_to(client_for, make_player, alice):
    staff = client_for(make_player("staff", is_staff=True, is_superuser=True))
    fields = as_shown(staff, url("new_league")) | {"name": "Eredivisie", "dictionary": "nl"}
    staff.post(url("new_league"), fields)
    assert f'href="{url("list")}"' in client_for(alice).get("/").text
    assert "Eredivisie" in client_for(alice).get(url("list")).text


@pytest.mark.parametrize(
    ("kind", "field", "value", "cause"),
    [
        ("league", "season_days", "0", "A season lasts from 1 to 90 days."),
        ("league", "season_days", "9" * 30, "A season lasts from 1 to 90 days."),
        ("league", "season_days", "2", "one turn could take the whole season"),
        ("league", "starts_at", "2001-01-01T12:00", "in the past"),
        ("league", "starts_at", "9999-12-31T23:59", "within a year"),
        ("league", "clock", "5+10", "not one of the available choices"),
        ("tournament", "rounds", "", "A Swiss has from 1 to"),
        ("tournament", "break_minutes", "-1", "A break lasts from 0 to"),
    ],
)
def test_impossible_setting_is_told_beside_its_field(client_for, kind, field, value, cause):
    group, [organiser] = new_club(1)
    client, page = client_for(organiser), f"{url(f'new_{kind}')}?group={group.pk}"
    reply = client.post(page, as_shown(client, page) | {"name": "Winter", field: value})
    assert cause in reply.context["form"].errors[field][0]
    assert 'value="Winter"' in reply.text
    assert not Competition.objects.exists()


def test_league_that_waits_for_players_can_be_renamed_without_a_new_start(client_for, travel):
    league, [organiser] = entered(1)
    travel(timedelta(days=2))
    client, page = client_for(organiser), url("organise", league.pk)
    client.post(page, as_shown(client, page) | {"action": "save", "name": "Spring"})
    assert Competition.objects.get(name="Spring").starts_at == league.starts_at


def test_organiser_withdraws_a_player_closes_a_season_once_and_ends_the_league(client_for):
    league, members = begun(5)

    def press(action, by=members[0], **fields):
        page = url("organise", league.pk)
        return client_for(by).post(page, {"action": action} | fields, follow=True)

    assert press("end", by=members[1]).status_code == 403
    assert "Nobody called “x” has entered" in press("remove", name="x").text
    assert ">Withdrawn<" in press("remove", name="club4").text
    shown = organising.moment(league.latest_season())
    assert "Season 2 starts" in press("close", after=shown).text
    assert "Season 2 ends" in press("start", after=shown).text
    assert "already moved on" in press("close", after=shown).text
    assert "This is the last season" in press("end").text


def test_correction_shows_its_reason_under_the_table(client_for):
    _league, members = begun(4)
    beat(members[1], members[2])
    pairing = pairing_of(members[1], members[2])
    page, client = url("correct", pairing.pk), client_for(members[0])
    assert page in client.get(url("results", pairing.division_id)).text
    assert page not in client_for(members[1]).get(url("results", pairing.division_id)).text
    resigned = f"resigned:{pairing.players.index(members[2].pk)}"
    assert f'value="{resigned}" selected' in client.get(page).text
    fields = {"first": 0, "second": 0, "ending": "both_forfeit", "reason": "<b>Agreed</b>"}
    assert client_for(members[1]).post(page, fields).status_code == 403
    assert "required" in client.post(page, fields | {"reason": " "}).text
    running = url("correct", pairing_of(members[0], members[1]).pk)
    assert "Only a finished game" in client.post(running, fields).text
    assert "&lt;b&gt;Agreed&lt;/b&gt;" in client.post(page, fields, follow=True).text
    assert set(figures(members[1]).values()) == {(0, 0)}
    client.post(page, fields | {"ending": "forfeit:0"})
    assert figures(members[1])[pairing.second_id] == (2, 100)


def test_projector_s_code_takes_an_outsider_into_the_club_and_to_the_check_in(client_for, outsider):
    night, members = entered(2, "swiss", clock="5+10", rounds=2, starts_at=None)
    link = client_for(members[0]).get(url("projector", night.pk)).context["link"]
    client = client_for(outsider)
    assert 'value="check_in"' in client.post(link, follow=True).text
    page = client.post(night.get_absolute_url(), {"action": "check_in"}, follow=True).text
    assert "3 checked in" in page


def test_projector_shows_the_table_the_pairings_and_boards_but_no_rack(client_for):
    night, members = begun(5, "swiss", clock="5+10", rounds=2, break_minutes=5)
    client, page = client_for(members[0]), url("projector", night.pk)

    def drawn():
        return re.sub(
            r'data-\w+(-\w+)*="[^"]*"|\d:\d\d', "", client.get(page).text.split("<main")[1]
        )

    first = drawn()
    assert (first.count('<div class="board">'), first.count(">Bye<")) == (2, 1)
    for pairing in Pairing.objects.running():
        pairing.game.seats.update(rack=list("QQQQQQQ"))
    assert drawn() == first
    organising.close_now(members[0], night)
    assert "Round 2 starts" in client.get(page).text
    assert 290_000 < client.get(page).context["due_in_ms"] <= 300_001


def test_finished_tournament_is_listed_and_gives_a_title(client_for):
    cup, members = begun(3, "round_robin", clock="24h")
    play_all()
    client = client_for(members[1])
    assert "Won by <b>Club0</b>" in client.get(cup.get_absolute_url()).text
    assert "Ended on" in client.get(url("list")).text
    assert 'class="trophy"' in client.get("/players/Club0/").text
    assert "Place 2" in client.get("/players/Club1/").text
