import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.display.tallies import Career, Tally, career_of, head_to_head
from games.engine.levels import Level
from games.rules.turns import Pass, Resign
from games.services.bots import bot_player
from players.services.blocks import block
from players.services.friends import accept_request, send_request
from players.services.groups import create_group
from tests.games.tables import across, move, new_game, won_by


def test_a_record_counts_finished_games_between_people(alice, bob, outsider):
    played_out = new_game(alice, bob, racks=("CATSDOG", "RETAINS"), bag_size=0)
    move(played_out, across(7, 7, "CAT"))

    for _ in range(3):
        move(played_out, Pass())
    resigned = new_game(bob, alice, racks=("RETAINS", "CATSDOG"))
    move(move(resigned, across(7, 4, "RETAINS")), Resign())
    move(new_game(alice, bob, racks=("QUIZZES", "CATSDOG")), across(7, 7, "QUIZ"))
    won_by(alice, outsider)
    won_by(bot_player(Level(1)), alice)

    # CAT scored 6, and SDOG, worth 7, was left. That beat bob's 0 less 7.
    none = Tally(0, 0, 0)
    assert career_of(alice) == Career(Tally(2, 1, 0), Tally(0, 1, 0), none, -1, "CAT", 6, bingos=0)
    assert career_of(bob) == Career(Tally(1, 1, 0), none, none, -7, "RETAINS", 47, bingos=1)
    assert head_to_head(alice, bob) == Tally(1, 1, 0)
    assert head_to_head(outsider, alice) == Tally(0, 1, 0)


def test_a_profile_shows_our_record_and_an_invitation_unless_blocked(alice, bob, client_for):
    won_by(alice, bob)
    page = client_for(alice).get("/players/BOB/").text
    assert "<dt>You won</dt><dd>1</dd>" in page
    assert "The rating went from 1500 to 1459" in page
    assert "/wordfeud/new/?opponent=bob" in page
    assert bob.email not in page
    block(bob, alice)
    assert "/wordfeud/new/?opponent=bob" not in client_for(alice).get("/players/bob/").text


def test_a_profile_needs_a_login_and_an_open_account(alice, make_player, client, client_for):
    make_player("suspended", is_active=False)
    assert client.get("/players/alice/").status_code == 302
    for name in ("suspended", "nobody", "İ" * 300):
        assert client_for(alice).get(f"/players/{name}/").status_code == 404


def test_the_wordfeud_tab_holds_friends_or_one_of_my_groups(alice, bob, outsider, client_for):
    send_request(alice, bob)
    accept_request(bob, alice)
    won_by(outsider, bob)
    page = client_for(alice).get("/leaderboard/wordfeud/", {"language": "nonsense"}).text
    assert "<b>1459</b>" in page
    assert "outsider" not in page
    group = create_group(outsider, "Club")
    for player, status in [(outsider, 200), (alice, 404)]:
        reply = client_for(player).get("/leaderboard/wordfeud/", {"group": group.pk})
        assert reply.status_code == status


@pytest.mark.parametrize("path", ["/players/alice/", "/leaderboard/wordfeud/"])
def test_queries_do_not_grow_with_friends_or_history(alice, make_player, client_for, path):
    client, counts = client_for(alice), []
    for dictionary in ("en-us", "nl", "sv"):
        friend = make_player(f"friend-{dictionary}")
        send_request(alice, friend)
        accept_request(friend, alice)
        won_by(alice, friend, dictionary)
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.append(len(queries))
    assert len(set(counts)) == 1
