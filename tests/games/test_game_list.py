import re
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.display.lists import calls_on, game_lists, games_to_move_in
from games.rules.turns import Pass, Resign, Swap
from games.services.invitations import invite
from tests.games.tables import across, move, new_game


def ids(rows):
    return [row.id for row in rows]


def test_games_are_sorted_into_my_turn_by_urgency_their_turn_and_finished(alice, bob):
    calm, theirs = new_game(alice, bob), new_game(bob, alice)
    urgent = new_game(alice, bob, clock="24h")
    lost = move(new_game(alice, bob), Resign())
    lists = game_lists(alice)
    assert ids(lists.mine) == ids(games_to_move_in(alice)) == [urgent.pk, calm.pk]
    assert (ids(lists.theirs), ids(lists.finished)) == ([theirs.pk], [lost.pk])
    assert (calls_on(alice).turns, calls_on(bob).turns) == (2, 1)


def test_a_row_has_opponent_scores_last_play_dictionary_and_time(game, bob, client_for):
    move(game, across(7, 7, "CAT"))
    page = client_for(bob).get("/wordfeud/").text
    for part in ("You 0, alice 6.", "alice played CAT for 6 points.", "English (US)", "71 hours"):
        assert part in page


def test_a_swap_shows_as_a_count(game, bob):
    move(game, Swap(("C", "A")))
    assert game_lists(bob).mine[0].last == "alice swapped 2 tiles."


def test_an_overdue_game_is_listed_as_lost_before_any_sweep(game, alice, client_for, travel):
    travel(timedelta(hours=73))
    lists = client_for(alice).get("/wordfeud/").context["games"]
    assert (lists.mine, [row.result for row in lists.finished]) == ([], ["lost"])


def test_the_list_is_filtered_by_opponent(alice, bob, outsider, terms, client_for):
    ours = [new_game(alice, bob), new_game(alice, bob)]
    for other in (new_game(alice, outsider), new_game(bob, outsider)):
        move(other, Resign())
    invite(outsider, alice, terms)
    assert "?opponent=outsider" in client_for(alice).get("/wordfeud/").text
    page = client_for(alice).get("/wordfeud/", {"opponent": "BOB"}).text
    assert re.findall(r'id="game-(\d+)"', page) == [str(game.pk) for game in ours]
    assert "outsider" not in page


def test_older_games_are_on_later_pages(alice, bob, client_for):
    games = [move(new_game(alice, bob), Resign()) for _ in range(11)]
    assert "Older games" in client_for(alice).get("/wordfeud/").text
    second = game_lists(alice, page=2)
    assert (ids(second.finished), second.has_older) == ([games[0].pk], False)
    for page, status in [("0", 200), ("9" * 18, 200), ("9" * 30, 400), ("x", 400)]:
        assert client_for(alice).get("/wordfeud/", {"page": page}).status_code == status


def test_an_empty_list_says_what_to_do(alice, client_for):
    assert "Start a game" in client_for(alice).get("/wordfeud/").text


def test_a_refresh_sends_nothing_until_something_changes(game, bob, client_for):
    page = client_for(bob).get("/wordfeud/").text
    shown = {"version": re.search(r'name="version" value="(\w+)"', page)[1]}
    assert client_for(bob, htmx=True).get("/wordfeud/", shown).status_code == 204
    move(game, Pass())
    fresh = client_for(bob, htmx=True).get("/wordfeud/", shown).text
    assert "alice passed." in fresh
    assert "<html" not in fresh


def test_queries_do_not_grow_with_games_or_invitations(alice, make_player, terms, client_for):
    client, counts = client_for(alice), []
    for number in range(3):
        other = make_player(f"player{number}")
        move(new_game(other, alice), Pass())
        move(new_game(alice, other), Resign())
        invite(other, alice, terms)
        invite(alice, other, terms)
        client.get("/wordfeud/")
        with CaptureQueriesContext(connection) as queries:
            client.get("/wordfeud/")
        counts.append(len(queries))
    assert len(set(counts)) == 1
