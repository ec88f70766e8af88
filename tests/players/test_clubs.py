"""A group as a club: its organisers, its announcement, and the link that signs people up."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from core.refusals import Refused
from games.display.suggestions import suggested_opponents
from players.models import FriendGroup, Membership, Player, SignupLink
from players.queries.groups import members_of
from players.services import blocks, groups, suspension
from tests.conftest import PASSWORD
from tests.games.tables import new_game
from tests.puzzles.playing import befriend
from wordsite.personal_data.deletion import delete_account


@pytest.fixture
def carol(make_player):
    return make_player("carol")


@pytest.fixture
def staff(make_player):
    return make_player("staff", is_staff=True, is_superuser=True)


@pytest.fixture
def club(alice, bob, carol):
    group = groups.create_group(alice, "Club")
    for player in (bob, carol):
        groups.join_group(player, group)
    return group


def link(group):
    return f"/groups/join/{group.token}/"


def organisers():
    rows = Membership.objects.filter(is_organiser=True)
    return set(rows.values_list("player__username", flat=True))


def sign_up(client, name="dan"):
    fields = {"username": name, "email": f"{name}@example.org", "password1": PASSWORD}
    return client.post("/accounts/signup/", fields, follow=True)


def names(group):
    return [member.name for member in members_of(group)]


def test_link_signs_a_newcomer_up_and_puts_them_in_the_group(client, club):
    client.get(link(club))
    assert "You will also join <bdi>Club</bdi>" in client.get("/accounts/signup/").text
    page = sign_up(client)
    assert page.redirect_chain[-1][0] == club.get_absolute_url()
    assert "dan" in names(club)


@pytest.mark.parametrize("renewed", [False, True])
def test_address_confirmed_in_another_browser(settings, client, club, alice, mailoutbox, renewed):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    client.get(link(club), {"then": "/privacy/"})
    sign_up(client)
    assert "dan" not in names(club)
    if renewed:
        groups.renew_group_link(alice, club)
    other = Client()
    other.post(re.search(r"/accounts/confirm-email/\S+", mailoutbox[-1].body)[0])
    assert ("dan" in names(club)) != renewed
    page = other.post("/accounts/login/", {"login": "dan", "password": PASSWORD}, follow=True)
    assert page.redirect_chain[-1][0] == ("/" if renewed else "/privacy/")
    assert ("link was renewed" if renewed else "Welcome to Club") in page.text


@pytest.mark.parametrize("then", ["//example.org/", "https://example.org/", "/a\nb", "/" * 300])
def test_link_leads_only_to_pages_of_this_site(client_for, club, bob, then):
    assert client_for(bob).get(link(club), {"then": then}).url == club.get_absolute_url()


def test_closed_site_admits_by_the_link_only_while_staff_let_it(
    settings, client, client_for, club, staff, monkeypatch
):
    settings.OPEN_SIGNUP = False
    assert "You need a sign-up link" in client.get(link(club)).text
    assert "By invitation only" in sign_up(client).text
    admin = f"/admin/players/friendgroup/{club.pk}/change/"
    assert "lets newcomers sign up" in client_for(staff).get(admin).text
    client_for(staff).post(admin, {"admits_newcomers": "on"})
    assert "Sign up to accept" in client.get(link(club)).text
    sign_up(client)
    assert "dan" in names(club)

    late = Client()
    late.get(link(club))
    monkeypatch.setattr(groups, "MAX_MEMBERS", 4)
    assert "By invitation only" in sign_up(late, "eve").text
    monkeypatch.setattr(groups, "MAX_MEMBERS", 5)
    client_for(staff).post(admin, {})
    assert "By invitation only" in sign_up(late, "eve").text
    late.get(SignupLink.objects.create(note="Eve").link)
    sign_up(late, "eve")
    assert "eve" in names(club)
    assert SignupLink.objects.get().uses_left == 0


def test_owner_appoints_organisers_who_cannot_turn_on_each_other(
    client_for, club, alice, bob, carol
):
    for name in ("bob", "carol"):
        client_for(alice).post(club.get_absolute_url(), {"action": "appoint", "member": name})
    assert organisers() == {"alice", "bob", "carol"}
    for other in (alice, carol):
        with pytest.raises(Refused, match="owner"):
            groups.remove_member(bob, club, other)
        with pytest.raises(Refused, match="owner"):
            groups.set_organiser(bob, club, other, False)
    with pytest.raises(Refused, match="always an organiser"):
        groups.set_organiser(alice, club, alice, False)
    groups.set_organiser(carol, club, carol, False)
    with pytest.raises(Refused, match="owner"):
        groups.set_organiser(carol, club, carol, True)
    groups.remove_member(bob, club, carol)
    assert names(club) == ["alice", "bob"]


def test_announcement_stays_text_and_is_the_organisers_to_write(client_for, club, alice, bob):
    def announce(player, text):
        fields = {"action": "announce", "announcement": text}
        return client_for(player).post(club.get_absolute_url(), fields, follow=True).text

    assert "&lt;b&gt;Friday&lt;/b&gt;<br>at 8" in announce(alice, "<b>Friday</b>\r\nat 8")
    assert "Only the group’s organisers" in announce(bob, "Cancelled")
    too_long = announce(alice, "x" * 1001)
    assert "at most 1000" in too_long
    assert "x" * 1001 in too_long
    assert FriendGroup.objects.get().announcement == "<b>Friday</b>\nat 8"
    assert "at most" not in announce(alice, "x\r\n" * 500)
    assert "note-warning announcement" not in announce(alice, "")


@pytest.mark.database
@pytest.mark.parametrize("how", ["suspended", "deleted"])
def test_group_passes_to_an_organiser_before_an_older_member(club, alice, carol, staff, how):
    groups.set_organiser(alice, club, carol, True)
    suspension.suspend(alice, staff) if how == "suspended" else delete_account(alice)
    assert (FriendGroup.objects.get().owner, organisers()) == (carol, {"carol"})


def test_group_of_suspended_members_passes_to_the_first_who_can(club, alice, bob, carol, staff):
    for player in (bob, carol, alice):
        suspension.suspend(player, staff)
    suspension.lift(carol)
    assert FriendGroup.objects.get().owner == carol
    suspension.suspend(carol, staff)
    groups.join_group(staff, club)
    assert (FriendGroup.objects.get().owner, organisers()) == (staff, {"staff"})


@pytest.mark.database
def test_upgrade_makes_owners_organisers_and_replaces_a_suspended_one(club, alice, carol):
    groups.create_group(carol, "Other")
    Membership.objects.update(is_organiser=False)
    Player.objects.filter(pk=alice.pk).update(is_active=False)
    migration = import_module("players.migrations.0006_clubs")
    migration.appoint_owners(apps, connection.schema_editor())
    rows = Membership.objects.filter(is_organiser=True)
    assert set(rows.values_list("group__name", "player__username", "group__owner__username")) == {
        ("Club", "bob", "bob"),
        ("Other", "carol", "carol"),
    }


def test_page_has_the_qr_code_and_play_beside_each_other_member(client_for, club, alice, carol):
    blocks.block(alice, carol)
    page = client_for(alice).get(club.get_absolute_url()).text
    assert re.findall(r"/wordfeud/new/\?opponent=(\w+)", page) == ["bob"]
    assert 'class="qr-code" src="data:image/svg+xml' in page


def test_new_game_suggests_opponents_friends_and_clubmates(
    client_for, club, alice, carol, outsider, make_player
):
    new_game(alice, outsider)
    befriend(alice, make_player("friend"))
    new_game(alice, carol)
    blocks.block(carol, alice)
    assert [one.name for one in suggested_opponents(alice)] == ["outsider", "friend", "bob"]
    assert 'data-invites="bob"' in client_for(alice).get("/wordfeud/new/").text
