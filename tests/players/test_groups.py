import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.refusals import Refused
from players.models import FriendGroup
from players.queries.groups import member_ids, members_of
from players.services import blocks, groups
from tests.racing import race


@pytest.fixture
def club(alice, bob):
    group = groups.create_group(alice, "Club")
    groups.join_group(bob, group)
    return group


def link(group):
    return f"/groups/join/{group.token}/"


def test_joining_by_the_link_twice_makes_one_member(client_for, club, alice, bob, outsider):
    for _ in range(2):
        assert client_for(outsider).post(link(club)).url == club.get_absolute_url()
    assert list(members_of(club)) == [alice, bob, outsider]


def test_outsider_sees_no_members(client, client_for, club, outsider):
    assert client_for(outsider).get(club.get_absolute_url()).status_code == 404
    invitation = client.get(link(club)).text
    assert "2 members" in invitation
    assert "alice" not in invitation


@pytest.mark.parametrize("action", ["rename", "renew", "remove"])
def test_only_organisers_run_the_group(client_for, club, bob, action):
    fields = {"action": action, "name": "Mine", "member": "alice"}
    page = client_for(bob).post(club.get_absolute_url(), fields, follow=True)
    assert "Only the group’s organisers" in page.text
    assert FriendGroup.objects.get(name="Club", token=club.token).memberships.count() == 2


def test_owner_renames_the_group_and_renews_its_link(client_for, club, alice, outsider):
    client_for(alice).post(club.get_absolute_url(), {"action": "rename", "name": " Our \n club"})
    client_for(alice).post(club.get_absolute_url(), {"action": "renew"})
    assert FriendGroup.objects.get().name == "Our club"
    assert client_for(outsider).post(link(club)).status_code == 404


def test_removed_member_cannot_return_by_the_old_link(client_for, club, alice, bob):
    client_for(alice).post(club.get_absolute_url(), {"action": "remove", "member": "bob"})
    assert client_for(bob).post(link(club)).status_code == 404
    assert member_ids(club) == [alice.pk]


def test_owner_who_leaves_hands_over_and_the_last_ends_the_group(client_for, club, alice, bob):
    client_for(alice).post(club.get_absolute_url(), {"action": "leave"})
    assert FriendGroup.objects.get().owner == bob
    client_for(bob).post(club.get_absolute_url(), {"action": "leave"})
    assert not FriendGroup.objects.exists()


def test_player_blocked_by_the_owner_cannot_join(club, alice, outsider):
    blocks.block(alice, outsider)
    with pytest.raises(Refused, match="cannot join"):
        groups.join_group(outsider, club)


@pytest.mark.django_db(transaction=True)
def test_two_who_race_for_the_last_place_do_not_both_get_it(monkeypatch, club, make_player):
    monkeypatch.setattr(groups, "MAX_MEMBERS", 3)
    one, other = make_player("one"), make_player("other")
    results = race(lambda: groups.join_group(one, club), lambda: groups.join_group(other, club))
    assert sum("full" in str(result) for result in results) == 1
    assert len(member_ids(club)) == 3


def test_one_group_too_many_is_refused_and_not_made(monkeypatch, client_for, club, alice):
    monkeypatch.setattr(groups, "_MAX_GROUPS", 1)
    assert "Leave one first" in client_for(alice).post("/groups/new/", {"name": "More"}).text
    assert FriendGroup.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("  ", "required"),
        ("x" * 41, "at most 40"),
        ("\u200b", "needs a letter"),
        ("a\x1b", "control"),
    ],
)
def test_bad_name_is_refused_with_the_reason(client_for, club, alice, name, reason):
    for page in ("/groups/new/", club.get_absolute_url()):
        assert reason in client_for(alice).post(page, {"action": "rename", "name": name}).text
    assert FriendGroup.objects.get().name == "Club"


def test_name_stays_text(client_for, alice):
    page = client_for(alice).post("/groups/new/", {"name": "<i>Åsa</i> 🦆"}, follow=True).text
    assert "&lt;i&gt;Åsa&lt;/i&gt; 🦆" in page
    assert "<i>" not in page


def test_page_takes_as_many_queries_for_a_large_group(client_for, club, alice, make_player):
    client = client_for(alice)
    client.get(club.get_absolute_url())
    with CaptureQueriesContext(connection) as few:
        client.get(club.get_absolute_url())
    expected = len(few)
    for number in range(6):
        groups.join_group(make_player(f"member{number}"), club)
    with CaptureQueriesContext(connection) as many:
        client.get(club.get_absolute_url())
    assert len(many) == expected
