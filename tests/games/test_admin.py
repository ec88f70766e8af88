import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from games.models import Invitation, Report
from games.rules.turns import Resign, Swap
from games.services.chat import send_message
from games.services.invitations import invite
from games.services.reports import report_opponent
from players.models import Player
from tests.games.tables import move, new_game, stored

QUEUE = "/admin/games/report/"


@pytest.fixture
def staff_client(make_player, client_for):
    def make(*permissions):
        staff = make_player("moderator", is_staff=True)
        staff.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        return client_for(staff)

    return make


@pytest.fixture
def report(game, alice, client_for):
    send_message(game.pair[1], "<i>rude</i>")
    client_for(alice).post(reverse("games:report", args=[game.pk]), {"reason": "<b>Insults</b>"})
    return Report.objects.get()


def test_a_report_reaches_the_queue_with_its_chat_and_mutes_it(game, report, staff_client):
    staff = staff_client("change_report")
    assert "&lt;b&gt;Insults" in staff.get(QUEUE).text
    assert "bob: &lt;i&gt;rude" in staff.get(f"{QUEUE}{report.pk}/change/").text
    assert stored(game).pair[0].muted


def test_reporting_again_adds_to_the_waiting_report(game, report):
    for reason in ("", "And threats", "And threats"):
        report_opponent(game.pair[0], reason)
    assert Report.objects.get().reason == "<b>Insults</b>\nAnd threats"


def test_suspending_signs_out_voids_invitations_and_settles_every_report(
    report, bob, outsider, terms, staff_client, client_for
):
    report_opponent(new_game(outsider, bob).pair[0], "")
    invite(bob, outsider, terms)
    his_browser = client_for(bob)
    staff_client("change_report").post(f"{QUEUE}{report.pk}/change/", {"_suspend": "yes"})
    assert his_browser.get("/wordfeud/").url.startswith("/accounts/login/")
    assert not Invitation.objects.open().exists()
    verdicts = Report.objects.values_list("verdict", "judged_by__username")
    assert list(verdicts) == [("suspended", "moderator")] * 2


def test_a_dismissed_report_suspends_nobody_afterwards(report, bob, staff_client):
    staff = staff_client("change_report")
    for action in ("dismiss", "suspend"):
        page = staff.post(QUEUE, {"action": action, "_selected_action": report.pk}, follow=True)
    assert "already has its verdict" in page.text
    assert Report.objects.get().verdict == "dismissed"
    assert Player.objects.get(pk=bob.pk).is_active


def test_staff_who_may_only_look_cannot_suspend(report, bob, staff_client):
    reply = staff_client("view_report").post(f"{QUEUE}{report.pk}/change/", {"_suspend": "yes"})
    assert reply.status_code == 403
    assert Player.objects.get(pk=bob.pk).is_active


def test_reported_staff_neither_see_the_report_nor_fall_to_a_moderator(
    report, bob, staff_client, client_for
):
    Player.objects.filter(pk=bob.pk).update(is_staff=True, is_superuser=True)
    assert "Insults" not in client_for(bob).get(QUEUE).text
    staff = staff_client("change_report")
    page = staff.post(f"{QUEUE}{report.pk}/change/", {"_suspend": "yes"}, follow=True)
    assert "Only a superuser" in page.text


def test_a_game_shows_racks_swaps_bag_and_seed_only_after_its_end(alice, bob, staff_client):
    game = new_game(alice, bob, seed=2**255 + 12345)
    swapped = game.pair[0].rack[:5]
    game = stored(move(game, Swap(tuple(swapped))))
    secrets = [" ".join(tiles) for tiles in (swapped, game.bag, *(s.rack for s in game.pair))]
    secrets.append(bytes(game.seed).hex())
    staff, url = staff_client("view_game"), f"/admin/games/game/{game.pk}/change/"
    running = staff.get(url).text + staff.get("/admin/games/game/", {"q": "alice"}).text
    assert "alice swapped 5 tiles" in running
    assert [secret for secret in secrets if secret in running] == []
    move(game, Resign())
    finished = staff.get(url).text
    assert [secret for secret in secrets if secret not in finished] == []


def test_games_cannot_be_changed_nor_filtered_by_their_secrets(game, make_player, client_for):
    owner = client_for(make_player("owner", is_staff=True, is_superuser=True))
    for path in (f"{game.pk}/change/", f"{game.pk}/delete/", "add/"):
        assert owner.post(f"/admin/games/game/{path}", {"post": "yes"}).status_code == 403
    assert owner.get("/admin/games/game/", {"ended_at__isempty": "1"}).status_code == 200
    assert owner.get("/admin/games/game/", {"language": "en"}).status_code == 200
    for path in ("game/?bag__0=A", "game/?seats__rack__0=A", "report/?game__bag__0=A"):
        assert owner.get(f"/admin/games/{path}").status_code == 400
