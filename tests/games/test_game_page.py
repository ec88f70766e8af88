import re
from datetime import timedelta
from pathlib import Path
from posixpath import dirname, normpath

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from games.display.clock import time_left
from games.rules.bag import seed_hash
from games.rules.turns import Pass, Swap
from games.services.turns import give_time
from tests.games.tables import across, move, new_game, play_out, stored


def words_of(response):
    return " ".join(strip_tags(response.text).split())


def changes(client, game, page):
    """What a page that was drawn as `page` is told when it asks again."""
    state = dict(re.findall(r'name="(step|version)" value="([^"]*)"', page.text)[:2])
    return client.get(reverse("games:changes", args=[game.pk]), state)


def test_the_page_shows_scores_bag_time_last_play_and_moves(client_for, game, bob):
    move(game, across(7, 7, "CAT"))
    page = client_for(bob).get(game.get_absolute_url())
    for part in ("bob 0", "alice 6", "87 tiles in the bag", "71 hours left", "alice CAT +6 6"):
        assert part in words_of(page)
    assert "alice played CAT for 6 points. (H8, I8, J8) Your turn." in words_of(page)
    assert page.text.count("just played") == 3
    assert "".join(re.findall(r'data-letter="(.)"', page.text)) == "ERNILU?"
    assert "/finder/" not in page.text.split("<main")[1]


def test_every_module_that_the_page_imports_is_preloaded(client_for, game, alice):
    def imports(name):
        source = Path(finders.find(name)).read_text()
        paths = re.findall(r'from "(.+?)"', source)
        direct = {normpath(f"{dirname(name)}/{path}") for path in paths}
        return direct.union(*map(imports, direct))

    page = client_for(alice).get(game.get_absolute_url()).text
    preloaded = re.findall(r'modulepreload" href="/static/(.+?)"', page)
    assert set(preloaded) == imports("js/games/game.js")


def test_the_page_is_the_same_whatever_the_other_rack_holds(client_for, game, alice):
    def seen():
        client = client_for(alice)
        draft = client.post(reverse("games:draft", args=[game.pk]), {"tiles": "H8=A I8=T"})
        update = client.get(reverse("games:changes", args=[game.pk]), {"step": 9})
        page = client.get(game.get_absolute_url()).text.split("<main")[1].split("</main>")[0]
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", page), draft.text, update.text

    before = seen()
    other = game.pair[1]
    other.rack, game.bag = game.bag[-7:], sorted(game.bag[:-7] + other.rack)
    other.save()
    game.save()
    assert seen() == before


def test_the_hash_is_shown_from_the_first_turn_and_the_seed_is_not(client_for, alice, bob):
    game = new_game(alice, bob, seed=2**255 + 12345)
    for name in ("game", "bag"):
        text = client_for(bob).get(reverse(f"games:{name}", args=[game.pk])).text
        assert seed_hash(game.seed) in text
        assert game.seed.hex() not in text


def test_a_swap_shows_as_a_count(client_for, game, bob):
    move(game, Swap(("C", "G")))
    page = client_for(bob).get(game.get_absolute_url())
    assert "alice swapped 2 tiles." in words_of(page)
    assert page.context["view"].game.last.words == page.context["view"].game.last.squares == ()


def test_the_tracker_counts_what_is_neither_on_the_board_nor_on_my_rack(client_for, alice, bob):
    game = move(new_game(alice, bob, racks=("C?TSDOG", "CEEEEEZ")), across(7, 7, "CaT"))
    page = client_for(bob).get(game.get_absolute_url())
    counts = dict(re.findall(r'role="img" aria-label="(\w+), [^×]*× (\d+)', page.text))
    assert [counts[letter] for letter in ("A", "C", "E", "Z", "blank")] == [
        "10",
        "0",
        "7",
        "0",
        "1",
    ]
    assert "94 tiles are in the bag or on the other rack." in words_of(page)


def test_nothing_is_sent_until_something_changes(client_for, game, bob):
    client = client_for(bob)
    page = client.get(game.get_absolute_url())
    assert changes(client, game, page).status_code == 204
    move(game, across(7, 7, "CAT"))
    update = changes(client, game, page)
    assert "alice played CAT" in words_of(update)
    assert changes(client, game, update).status_code == 204


def test_a_change_of_time_leaves_the_board_and_rack_alone(client_for, game, alice, bob, travel):
    client = client_for(alice)
    page = client.get(game.get_absolute_url())
    give_time(game.pk, bob, 0, 0)
    update = changes(client, game, page)
    assert "3 days left" in words_of(update)
    assert 'id="board"' not in update.text
    travel(timedelta(days=3, hours=20))
    assert 'class="urgent">3 hours left' in changes(client, game, update).text


def test_an_update_lists_only_new_moves_and_keeps_the_last_play_marked(client_for, game, alice):
    move(game, across(7, 7, "CAT"))
    client = client_for(alice)
    page = client.get(game.get_absolute_url())
    move(game, Pass())
    update = changes(client, game, page).text
    assert re.findall(r'data-number="(\d+)"', update) == ["2"]
    assert update.count("just played") == 3


def test_only_the_third_pass_is_warned_of(client_for, game, alice):
    warned = []
    for _ in range(3):
        warned.append("it ends the game" in client_for(alice).get(game.get_absolute_url()).text)
        move(game, Pass())
    assert warned == [False, False, True]


def test_the_end_shows_its_reason_and_the_rack_adjustments(client_for, alice, bob):
    game = move(new_game(alice, bob, racks=("CAT", "QI"), bag_size=0), across(7, 7, "CAT"))
    text = words_of(client_for(alice).get(game.get_absolute_url()))
    assert "You won! alice played their last tile." in text
    assert "alice 6 +11 17 bob Q10I1 0 \N{MINUS SIGN}11 -11" in text
    assert "alice won" in words_of(client_for(bob).get(game.get_absolute_url()))


def test_opening_an_overdue_game_shows_it_as_lost(client_for, game, alice, travel):
    travel(timedelta(hours=73))
    text = words_of(client_for(alice).get(game.get_absolute_url()))
    assert "bob won alice ran out of time." in text
    assert stored(game).is_over


def test_a_longer_game_takes_no_more_queries(client_for, alice, bob):
    game, client, counts = new_game(alice, bob), client_for(alice), []
    for turns in (2, 10):
        game = play_out(game, turns)
        client.get(game.get_absolute_url())
        with CaptureQueriesContext(connection) as queries:
            client.get(game.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_play_is_not_read_back_for_its_reply(client_for, alice, bob):
    game = new_game(alice, bob, racks=("CATSERN", "DOGLIUP"))
    client, form = client_for(alice, htmx=True), {"step": 0, "tiles": "H8=C I8=A J8=T"}
    with CaptureQueriesContext(connection) as queries:
        reply = client.post(reverse("games:play", args=[game.pk]), form)
    assert "You played CAT" in words_of(reply)
    assert [query["sql"].split()[0] for query in queries if "games_move" in query["sql"]] == [
        "INSERT"
    ]


def test_next_game_is_the_most_urgent_other_one_in_which_i_move(client_for, alice, bob):
    new_game(bob, alice, clock="24h")
    slow, urgent = new_game(alice, bob), new_game(alice, bob, clock="24h")
    client, url = client_for(alice), reverse("games:next")
    assert client.get(url).url == urgent.get_absolute_url()
    assert client.get(url, {"after": urgent.pk}).url == slow.get_absolute_url()
    move(slow, Pass())
    assert client.get(url, {"after": urgent.pk}).url == "/wordfeud/"


@pytest.mark.parametrize(
    ("minutes", "text"),
    [
        (-5, "0 minutes left"),
        (1, "1 minute left"),
        (119, "119 minutes left"),
        (72 * 60, "72 hours left"),
        (7 * 24 * 60 - 1, "6 days left"),
    ],
)
def test_time_left_is_rounded_down(minutes, text):
    now = timezone.now()
    assert time_left(now + timedelta(minutes=minutes), now) == text


def test_the_rules_give_every_tile_set_and_a_way_back(client, db):
    page = client.get(reverse("games:rules"), {"game": 7, "tiles": "es"})
    assert 'href="/wordfeud/7/"' in page.text
    assert page.text.partition("<main")[2].count("<details") == 10
    assert re.search(r"<details open>\s*<summary>Spanish: 104 tiles", page.text)
    for part in ("German: 102 tiles", "CH5× 1", "Ç3× 2", "earns 40 more", "lasts 72 hours"):
        assert part in words_of(page)
    assert "Back to your game" not in client.get(reverse("games:rules")).text
