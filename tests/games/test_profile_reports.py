from base64 import b64encode

import pytest
from django.contrib.auth.models import Group

from core.refusals import Refused
from core.staff_groups import MODERATORS
from games.models import Report
from games.services import reports
from players.models.photo import Photo
from players.notices.wording import wording_of
from players.services import faces
from tests.players.pictures import give_photo
from wordsite.personal_data.deletion import delete_account


@pytest.fixture
def moderator(make_player):
    player = make_player("moderator", is_staff=True)
    player.groups.add(Group.objects.get(name=MODERATORS))
    return player


@pytest.fixture
def report(client_for, alice, bob):
    give_photo(bob)
    faces.set_display_name(bob, "Something rude")
    client_for(alice).post("/players/bob/report/", {"reason": "Look"})
    return Report.objects.get()


def page_of(report):
    return f"/admin/games/report/{report.pk}/change/"


def told(player):
    return [wording_of(notice).title for notice in player.notices.all()]


def test_a_moderator_sees_what_was_reported_though_it_has_changed(
    client_for, moderator, report, bob
):
    reported = Photo.objects.get().picture
    now = give_photo(bob, "blue").picture
    faces.set_display_name(bob, "Innocent")
    html = client_for(moderator).get(page_of(report)).text
    for part in "Something rude", "Innocent", b64encode(reported).decode(), b64encode(now).decode():
        assert part in html


def test_a_second_report_of_the_same_adds_to_the_first(report, alice, bob):
    reports.report_profile(alice, bob, "Again")
    assert Report.objects.get().reason == "Look\nAgain"


@pytest.mark.parametrize(
    ("ticked", "left"), [("photo", ("Something rude", 0)), ("display_name", ("", 1))]
)
def test_a_moderator_removes_what_they_tick(client_for, moderator, report, outsider, ticked, left):
    bob = report.reported
    reports.report_profile(outsider, bob, "")
    client_for(moderator).post(page_of(report), {"_remove": "", ticked: "on"})
    bob.refresh_from_db()
    assert (bob.display_name, Photo.objects.count()) == left
    assert told(bob) == [f"A moderator has removed your {ticked.replace('_', ' ')}"]
    assert [(one.verdict, bytes(one.photo)) for one in Report.objects.all()] == [
        ("removed", b"")
    ] * 2


def test_nothing_ticked_gives_no_verdict(client_for, moderator, report):
    reply = client_for(moderator).post(page_of(report), {"_remove": ""}, follow=True)
    assert "Tick what should be removed" in reply.text
    assert Report.objects.get().verdict == "waiting"


def test_a_moderator_cannot_change_other_staff(moderator, report, bob):
    bob.is_staff = True
    bob.save()
    with pytest.raises(Refused, match="Only a superuser"):
        reports.remove(report, moderator, photo=True, display_name=True)
    assert Photo.objects.exists()


def test_a_moderator_needs_no_report(client_for, moderator, report, bob):
    client, page = client_for(moderator), f"/admin/players/player/{bob.pk}/change/"
    assert "data:image/webp" in client.get(page).text
    client.post(page, {"username": "bob", "is_active": "on", "remove_photo": "on"})
    bob.refresh_from_db()
    assert (bob.display_name, bob.photo_version, Photo.objects.count()) == ("", "", 0)
    assert told(bob) == ["A moderator has removed your photo and display name"]


def test_a_player_is_not_told_of_what_they_took_down_themselves(moderator, report, bob):
    faces.remove_photo(bob)
    reports.remove(report, moderator, photo=True, display_name=False)
    assert told(bob) == []


def test_the_copies_go_with_the_account(report, bob):
    delete_account(bob)
    report.refresh_from_db()
    assert (report.display_name, bytes(report.photo)) == ("", b"")


def test_nobody_reports_themselves(client_for, alice):
    assert client_for(alice).post("/players/alice/report/").status_code == 422
