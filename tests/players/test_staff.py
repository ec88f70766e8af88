import re
from datetime import timedelta
from functools import partial

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import get_user
from django.contrib.auth.models import Group, Permission
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import Client

from core.refusals import Refused
from games.models import Invitation
from games.services import invitations, reports
from players.models import FriendRequest, Player, PushDevice
from players.notices.mail import verified_address
from players.services import friends, suspension
from tests.conftest import PASSWORD
from tests.games.tables import new_game
from tests.players.test_accounts import sign_in
from tests.racing import race
from wordsite.personal_data.deletion import delete_account

NEW_PASSWORD = {"password1": "a new rack of tiles", "password2": "a new rack of tiles"}


@pytest.fixture
def root(make_player):
    return make_player("root", is_staff=True, is_superuser=True)


@pytest.fixture
def clerk(make_player):
    """Staff with every permission that there is."""
    player = make_player("clerk", is_staff=True)
    player.user_permissions.set(Permission.objects.all())
    return player


def edit(client, player, **changes):
    player = Player.objects.get(pk=player.pk)
    names = ["username", "email", "is_active", "is_staff", "is_superuser"]
    form = {name: getattr(player, name) for name in names} | changes
    return client.post(f"/admin/players/player/{player.pk}/change/", form, follow=True)


def rights_and_ways_in():
    tables = [Player, Player.groups.through, Group, Group.permissions.through]
    tables += [EmailAddress, Authenticator, SocialAccount]
    return [list(table.objects.order_by("pk").values()) for table in tables]


def test_no_permission_lets_staff_give_rights_or_enter_an_account(clerk, root, alice, client_for):
    client, group = client_for(clerk), Group.objects.get(name="Editors")
    address = EmailAddress.objects.create(user=alice, email="clerk@example.com")
    rows = {
        "auth/group": group,
        "account/emailaddress": address,
        "mfa/authenticator": Authenticator.objects.create(user=root, type="totp", data={}),
        "socialaccount/socialaccount": SocialAccount.objects.create(user=root, uid="1"),
    }
    client.get("/admin/")  # A first visit notes the browser's language.
    before = rights_and_ways_in()
    for player in (clerk, root, alice):
        edit(client, player, is_staff=True, is_superuser=True, groups=[group.pk], email="x@y.org")
        client.post(f"/admin/players/player/{player.pk}/password/", NEW_PASSWORD)
    edit(client, root, username="nobody", is_active=False)
    client.post("/admin/players/player/add/", NEW_PASSWORD | {"username": "puppet"})
    form = {"name": "All", "user": root.pk, "email": "x@y.org", "verified": "on", "post": "yes"}
    for model, row in rows.items():
        for page in ("add/", f"{row.pk}/change/", f"{row.pk}/delete/"):
            assert client.post(f"/admin/{model}/{page}", form).status_code == 403
        for action in ("delete_selected", "confirm"):
            client.post(f"/admin/{model}/", form | {"action": action, "_selected_action": row.pk})
    assert rights_and_ways_in() == before


def test_a_superuser_gives_rights_sets_passwords_and_confirms(root, alice, client_for):
    client, group = client_for(root), Group.objects.get(name="Moderators")
    edit(client, alice, is_staff=True, groups=[group.pk])
    client.post(f"/admin/players/player/{alice.pk}/password/", NEW_PASSWORD)
    client.post("/admin/players/player/add/", NEW_PASSWORD | {"username": "gran"})
    extra = EmailAddress.objects.create(user=alice, email="extra@example.org")
    client.post("/admin/account/emailaddress/", {"action": "confirm", "_selected_action": extra.pk})
    alice.refresh_from_db(), extra.refresh_from_db()
    assert (alice.is_staff, alice.groups.get(), extra.verified) == (True, group, True)
    for player in (alice, Player.objects.named("gran")):
        assert player.check_password(NEW_PASSWORD["password1"])


def test_a_superusers_old_session_must_confirm_first(client, root, alice, travel):
    sign_in(client, "root", follow=True)
    travel(timedelta(minutes=16))
    before = rights_and_ways_in()
    client.post(f"/admin/players/player/{root.pk}/password/", NEW_PASSWORD)
    client.post(f"/admin/players/player/{alice.pk}/password/", NEW_PASSWORD)
    asked = edit(client, alice, is_staff=True)
    assert rights_and_ways_in() == before
    client.post(asked.redirect_chain[-1][0], {"password": PASSWORD})
    assert Player.objects.named("alice").is_staff


@pytest.mark.django_db(transaction=True)
def test_an_address_changed_in_the_admin_holds_everywhere(root, alice, bob, client_for):
    client = client_for(root)
    EmailAddress.objects.create(user=bob, email="bob@example.com", verified=True)
    for taken in ("BOB@example.org", "bob@example.com"):
        assert "already has an account" in edit(client, alice, email=taken).text
    edit(client, alice, email="New@example.org")
    alice.refresh_from_db()
    assert alice.email == verified_address(alice) == "new@example.org"
    assert alice.emailaddress_set.count() == 1
    assert [sent.to for sent in mail.outbox] == [["alice@example.org"]]


def test_createsuperuser_names_a_taken_address(alice):
    with pytest.raises(CommandError, match="already has an account"):
        call_command(
            "createsuperuser", username="root", email="Alice@example.org", interactive=False
        )


def test_a_moderator_judges_a_report_follows_its_links_and_lifts(
    make_player, alice, bob, client_for
):
    moderator = make_player("mod", is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    reports.report_opponent(new_game(alice, bob).pair[0], "Rude")
    client, page = client_for(moderator), f"/admin/games/report/{bob.reports_against.get().pk}/"
    links = re.findall(r'href="(/admin/\w+/\w+/\d+/change/)"', client.get(page + "change/").text)
    assert f"/admin/players/player/{bob.pk}/change/" in links
    assert {client.get(link).status_code for link in links} == {200}
    bobs = client_for(bob)
    client.post(page + "change/", {"_suspend": ""})
    assert not Player.objects.named("bob")
    edit(client, bob, is_active=True)
    assert Player.objects.named("bob")
    assert not get_user(bobs).is_authenticated


def test_what_a_suspension_ended_stays_ended(root, alice, bob, terms, client_for):
    admin = client_for(root)
    for _twice in range(2):
        session = Client()
        sign_in(session, "alice")
        assert get_user(session) == alice
        invitations.invite(alice, bob, terms), invitations.invite(bob, alice, terms)
        friends.send_request(alice, bob)
        PushDevice.objects.create(player=alice, endpoint="https://fcm.googleapis.com/a")
        edit(admin, alice, is_active=False), edit(admin, alice, is_active=True)
        assert not get_user(session).is_authenticated
        assert not Invitation.objects.open()
        assert not FriendRequest.objects.exists()
        assert not PushDevice.objects.exists()


@pytest.mark.parametrize("field", ["is_active", "is_staff", "is_superuser"])
def test_the_only_superuser_stays_one(root, make_player, client_for, field):
    make_player("away", is_staff=True, is_superuser=True, is_active=False)
    assert "only superuser" in edit(client_for(root), root, **{field: False}).text
    assert Player.objects.filter(pk=root.pk, **{field: True})
    make_player("heir", is_staff=True, is_superuser=True)
    edit(client_for(root), root, **{field: False})
    assert Player.objects.filter(pk=root.pk, **{field: False})


def test_the_only_superuser_cannot_delete_their_account_and_loses_no_game(root, bob, client_for):
    client, game = client_for(root), new_game(root, bob)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "only superuser" in client.post("/settings/data/delete/", {"name": "root"}).text
    game.refresh_from_db()
    assert not game.is_over


@pytest.mark.django_db(transaction=True)
def test_of_two_superusers_who_leave_at_once_one_stays(root, make_player):
    heir = make_player("heir", is_staff=True, is_superuser=True)
    results = race(partial(delete_account, root), partial(suspension.suspend, heir, root))
    assert sum(isinstance(result, Refused) for result in results) == 1
    assert Player.objects.filter(is_superuser=True, is_active=True).count() == 1
