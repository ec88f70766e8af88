"""What others see of an account that was deleted or suspended."""

import pytest

from games.models import Seat
from games.services import invitations
from players.models import Player
from players.services import friends
from tests.puzzles.notation import WIN
from tests.puzzles.playing import play
from tests.wordsite.security.access import access_table
from tests.wordsite.security.tour import tour
from tests.wordsite.security.world import client_of
from wordsite.personal_data.deletion import delete_account


def suspend(player):
    Player.objects.filter(pk=player.pk).update(is_active=False)


def pages_for_bob(world, stops):
    table = access_table()
    for stop in stops:
        if "bob" in table[stop.name][0] and not stop.route.startswith("accounts/"):
            reply = client_of(world, "bob").get(stop.url)
            assert reply.status_code < 500, stop.name
            yield stop.name, reply.getvalue().decode(errors="replace")


@pytest.mark.parametrize("remove", [delete_account, suspend])
def test_no_page_links_to_a_former_player_or_names_a_deleted_one(world, terms, remove):
    alice = world.alice
    play(alice, WIN)
    links = [friends.link_of(alice), invitations.invite_by_link(alice, terms)]
    stops = list(tour(world))
    remove(alice)

    for name, text in pages_for_bob(world, stops):
        for gone in ("/players/alice", "/with/alice", "opponent=alice", "/Former", "=Former"):
            assert gone not in text, (name, gone)
        if remove is delete_account:
            assert "alice" not in text.lower(), name
            assert f"deleted {alice.pk}" not in text.replace("%20", " "), name

    assert client_of(world, "alice").get("/wordfeud/").url.startswith("/accounts/login/")
    outsider = client_of(world, "outsider")
    assert outsider.get("/players/alice/").status_code == 404
    for link in links:
        page = outsider.post(link.get_absolute_url(), follow=True).text
        assert "no longer works" in page or "has been withdrawn" in page


def test_deleted_messages_leave_no_unread_mark(world):
    seat = Seat.objects.filter(game=world.game, player=world.bob)
    assert seat.get().unread == 1
    delete_account(world.alice)
    assert seat.get().unread == 0
