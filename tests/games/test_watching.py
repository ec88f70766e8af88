import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games.display.audience import watchable_by
from games.display.watching import rows_in_group, rows_of_friends
from games.models import Watchers
from games.rules.turns import Pass, Resign
from games.services import invitations, sharing
from games.services.starting import Arrangement
from games.views.watching import draw_game
from players.queries import presence
from players.services import blocks, friends, groups, vacations
from tests.games.tables import across, move, new_game, stored
from tests.puzzles.playing import befriend

HTMX = {"HX-Request": "true"}


@pytest.fixture
def friend(make_player, alice):
    befriend(alice, player := make_player("friend"))
    return player


@pytest.fixture
def club(bob):
    return groups.create_group(bob, "Club")


@pytest.fixture
def clubmate(make_player, club):
    groups.join_group(player := make_player("clubmate"), club)
    return player


@pytest.fixture
def game(alice, bob):
    return new_game(alice, bob, racks=("CATERSX", "DOGIEUV"), watchers=Watchers.LINK)


def page_of(game):
    return reverse("games:watch", args=[game.pk])


def link_of(game):
    return reverse("games:watch_by_link", args=[game.watch_token])


def version_in(html):
    return {"version": re.search(r'"version": "(\w+)"', html)[1]}


@pytest.mark.database
def test_terms_say_who_may_watch(alice, bob, friend, clubmate, outsider, club):
    def audience(**options):
        game = new_game(alice, bob, **options)
        people = alice, bob, friend, clubmate, outsider
        return " ".join(one.name for one in people if game in watchable_by(one))

    befriend(friend, outsider)
    assert audience() == ""
    assert audience(watchers=Watchers.FRIENDS) == "alice bob friend clubmate"
    assert audience(watchers=Watchers.LINK) == "alice bob friend clubmate"
    assert audience(arrangement=Arrangement("Cup", "/", club.pk)) == "bob clubmate"
    assert audience(arrangement=Arrangement("Cup", "/")) == "alice bob friend clubmate outsider"


def test_games_of_a_group_that_has_ended_are_open_to_nobody(alice, bob, outsider, club):
    new_game(alice, bob, arrangement=Arrangement("Cup", "/", club.pk))
    groups.leave_group(bob, club)
    assert not watchable_by(outsider)


def test_link_lets_in_guests_and_strangers_but_the_number_does_not(
    client, client_for, game, outsider
):
    for browser in (client, client_for(outsider)):
        assert "alice against bob" in browser.get(link_of(game)).text
    assert client.get(page_of(game)).status_code == 302
    assert client.get("/wordfeud/watch/None/").status_code == 404
    for address in (page_of(game), "/wordfeud/999999/watch/"):
        reply = client_for(outsider).get(address)
        assert reply.status_code == 404
        assert "You cannot watch this game" in reply.text


def test_renewing_the_link_ends_the_old_one(client, client_for, game, bob):
    renew, player = reverse("games:renew_watch_link", args=[game.pk]), client_for(bob)
    assert renew in player.get(game.get_absolute_url()).text
    page = player.post(renew, follow=True).text
    assert link_of(stored(game)) in page
    assert client.get(link_of(stored(game))).status_code == 200
    assert client.get(link_of(game)).status_code == 404


def test_renewing_gives_no_link_to_a_game_that_has_none(client_for, alice, bob):
    game = new_game(alice, bob, watchers=Watchers.FRIENDS)
    renew = reverse("games:renew_watch_link", args=[game.pk])
    assert client_for(alice).post(renew).status_code == 404
    assert stored(game).watch_token is None


def test_friend_is_not_given_the_link_or_the_shared_replay(client_for, game, friend):
    running = client_for(friend).get(page_of(game)).text
    sharing.share(move(game, Resign()))
    ended = client_for(friend).get(page_of(game)).text
    assert "bob won" in ended
    assert game.watch_token not in running + ended
    assert stored(game).share_token not in ended


@pytest.mark.parametrize("by_the_player", [True, False])
def test_block_with_either_player_shuts_a_watcher_out(client_for, game, bob, friend, by_the_player):
    blocks.block(*((bob, friend) if by_the_player else (friend, bob)))
    for address in (page_of(game), link_of(game)):
        assert client_for(friend).get(address).status_code == 404
    assert not rows_of_friends(friend)


def test_block_hides_neither_a_competitions_game_nor_a_players_own(game, alice, bob, outsider):
    arranged = new_game(alice, bob, arrangement=Arrangement("Cup", "/"))
    blocks.block(bob, outsider)
    blocks.block(bob, alice)
    assert set(watchable_by(outsider)) == {arranged}
    assert set(watchable_by(alice)) == {arranged, game}


def test_open_page_is_sent_away_once_its_viewer_may_no_longer_watch(
    client_for, game, alice, friend, club, clubmate
):
    def refresh(viewer):
        reply = client_for(viewer).get(page_of(game), headers=HTMX)
        return reply.status_code, reply.get("HX-Refresh")

    assert refresh(friend) == refresh(clubmate) == (200, None)
    friends.remove_friend(alice, friend)
    groups.leave_group(clubmate, club)
    assert refresh(friend) == refresh(clubmate) == (404, "true")


def test_fetched_part_is_the_drawing_and_comes_only_after_a_change(client, game):
    shown = version_in(client.get(link_of(game)).text)
    assert client.get(link_of(game), shown, headers=HTMX).status_code == 204
    move(move(game, across(7, 7, "CAT")), Pass())
    part = client.get(link_of(game), shown, headers=HTMX).text
    assert part == draw_game(game.topic)
    assert part.count('class="marked"') == 3
    assert part.index("Passed") < part.index('data-word="CAT"')
    assert client.get(link_of(game), version_in(part), headers=HTMX).status_code == 204


def test_each_watcher_reads_the_moves_in_their_own_language(client, game):
    move(game, Pass())
    for language, passed in [("en", "Passed"), ("sv", "Passade"), ("en", "Passed")]:
        assert passed in client.get(link_of(game), headers={"Accept-Language": language}).text


def test_watchers_look_lets_a_flag_fall(client, game, travel):
    travel(timedelta(hours=73))
    assert "alice ran out of time." in client.get(link_of(game)).text


def test_watcher_does_not_stand_in_for_a_player(client_for, alice, bob):
    game = new_game(alice, bob, clock="5+10", watchers=Watchers.FRIENDS)
    page = client_for(alice).get(page_of(game)).text
    assert "The game begins when both players are there." in page
    assert 'data-here=""' in page
    assert not presence.present_at(game.topic)


def test_watcher_is_not_told_how_long_a_player_is_away(client, game, alice):
    today = alice.today(timezone.now())
    vacations.book(alice, today, today + timedelta(days=9))
    page = client.get(link_of(game)).text
    assert "The clock is paused" in page
    assert "days left" not in page


def test_players_find_the_link_on_their_game(client_for, game, alice, bob):
    def link_on(game):
        page = client_for(bob).get(game.get_absolute_url()).text
        return re.findall(r'id="watch-link" value="http://testserver(.*?)"', page)

    among_friends = new_game(alice, bob, watchers=Watchers.FRIENDS)
    assert link_on(game) == [link_of(game)]
    assert link_on(among_friends) == [page_of(among_friends)]
    assert link_on(new_game(alice, bob)) == []


def test_whoever_accepts_is_first_told_who_may_watch(client, client_for, game, alice, bob):
    told = "Anyone with the link may watch"
    assert told in client.get(invitations.invite_by_link(alice, game.terms).get_absolute_url()).text
    move(game, Resign())
    client_for(alice).post(reverse("games:rematch", args=[game.pk]))
    for address in (reverse("games:list"), game.get_absolute_url()):
        page = client_for(bob).get(address).text
        assert told in page


def test_friends_find_running_games_on_my_games_and_profiles(
    client_for, game, alice, bob, friend, outsider
):
    def offered(viewer, address):
        return re.findall(r'href="(/wordfeud/\d+/watch/)"', client_for(viewer).get(address).text)

    new_game(alice, bob)
    new_game(alice, friend, watchers=Watchers.FRIENDS)
    move(new_game(alice, bob, watchers=Watchers.FRIENDS), Resign())
    for address in ("/wordfeud/", "/players/alice/", "/players/bob/"):
        assert offered(friend, address) == [page_of(game)]
        assert offered(outsider, address) == []


def test_groups_list_holds_its_members_games_in_a_fixed_number_of_queries(
    game, alice, bob, friend, club, clubmate
):
    def listed():
        with CaptureQueriesContext(connection) as queries:
            return [row.address for row in rows_in_group(clubmate, club)], len(queries)

    _one, queries = listed()
    befriend(clubmate, alice)
    new_game(alice, friend, watchers=Watchers.FRIENDS)
    new_game(bob, friend)
    own = new_game(clubmate, bob, watchers=Watchers.FRIENDS)
    assert listed() == ([own.get_absolute_url(), page_of(game)], queries)
