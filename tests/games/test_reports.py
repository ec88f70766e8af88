from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from core.refusals import Refused
from games.models import Invitation, Report
from games.services import reports
from games.services.chat import send_message
from games.services.invitations import accept, invite, invite_by_link
from games.services.matching import seek
from games.tasks import erase_expired_reports
from players.services.suspension import lift
from tests.conftest import PASSWORD
from wordsite.celery import app
from wordsite.personal_data.deletion import delete_account


@pytest.fixture
def report(game):
    """alice's, against bob."""
    send_message(game.pair[0], "Good luck")
    send_message(game.pair[1], "You fool")
    reports.report_opponent(game.pair[0], "Insults")
    return Report.objects.get()


@pytest.fixture
def moderator(make_player):
    player = make_player("moderator", is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename="change_report"))
    return player


@pytest.fixture
def read(report, moderator, client_for):
    return lambda: client_for(moderator).get(f"/admin/games/report/{report.pk}/change/").text


@pytest.mark.parametrize("leaver", [0, 1])
def test_the_chat_outlives_either_account_by_ninety_days(game, read, travel, leaver):
    send_message(game.pair[1], "And a cheat")
    delete_account(game.pair[leaver].player)
    travel(timedelta(days=89))
    erase_expired_reports()
    page = read()
    for kept in ("alice: Good luck", "bob: You fool", "bob: And a cheat", "Insults"):
        assert kept in page
    travel(timedelta(days=1))
    erase_expired_reports()
    assert list(Report.objects.values_list("chat", "reason")) == ([] if leaver else [([], "")])


def test_the_sweep_is_scheduled():
    assert "games.tasks.erase_expired_reports" in app.conf.beat_schedule


def test_a_verdict_outlives_the_account_and_can_still_be_given(report, bob, moderator):
    delete_account(bob)
    reports.suspend(report, moderator)
    delete_account(report.reporter)
    assert Report.objects.get().verdict == "suspended"


def test_invitations_stay_ended_when_a_suspension_is_lifted(report, alice, bob, moderator, terms):
    sent = [invite(bob, alice, terms), invite_by_link(bob, terms), invite(alice, bob, terms)]
    seek(bob, terms)
    reports.suspend(report, moderator)
    lift(bob)
    assert not Invitation.objects.open().exists()
    with pytest.raises(Refused, match="withdrawn"):
        accept(sent[1], alice)


def test_staff_read_nothing_that_is_said_after_the_verdict(game, report, read, moderator):
    reports.dismiss(report, moderator)
    send_message(game.pair[1], "Sorry")
    assert ("You fool" in read(), "Sorry" in read()) == (True, False)


def test_a_deleted_account_cannot_be_reported(game, bob):
    delete_account(bob)
    with pytest.raises(Refused, match="has been deleted"):
        reports.report_opponent(game.pair[0], "")


def test_a_report_links_only_to_pages_that_its_reader_may_open(read, bob, moderator):
    assert 'href="/players/bob/"' in read()
    assert ("/admin/players/player/" in read(), "/admin/games/game/" in read()) == (False, False)
    moderator.user_permissions.add(Permission.objects.get(codename="view_player"))
    assert f'href="/admin/players/player/{bob.pk}/change/"' in read()


def test_players_are_told_how_long_a_report_is_kept(alice, client_for):
    client = client_for(alice)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    for path in ("/privacy/", "/settings/data/delete/"):
        assert "for 90 days after you delete your account" in client.get(path).text


@pytest.mark.django_db(transaction=True)
def test_the_release_s_reports_get_their_copy(report):
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    executor.migrate([("games", "0002_initial")])
    MigrationExecutor(connection).migrate(latest)
    assert len(report.chat) == 2
    assert Report.objects.get().chat == report.chat
