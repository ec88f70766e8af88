from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.display.ratings import rating_charts, standings
from games.engine.levels import Level
from games.models import Rating, RatingChange
from games.rules.turns import Pass, Resign
from games.services.bots import bot_player
from games.services.sweeping import sweep_stale_turns
from games.services.turns import act
from tests.games.tables import move, new_game, won_by


def points(player, language="en"):
    return player.ratings.get(language=language).points


def test_the_winner_gains_what_an_equal_loser_loses(alice, bob, client_for):
    game = won_by(alice, bob)
    assert (points(alice), points(bob)) == (1541, 1459)
    assert "<b>1459</b> (−41)" in client_for(bob).get(game.get_absolute_url()).text


def test_an_upset_moves_more_than_an_expected_win(alice, bob):
    for winner, loser in [(alice, bob), (alice, bob), (bob, alice)]:
        won_by(winner, loser)
    first, expected, upset = (c.after - c.before for c in alice.rating_changes.order_by("pk"))
    assert 0 < expected < first < -upset


def test_a_draw_brings_two_ratings_closer(alice, bob):
    won_by(alice, bob)
    game = new_game(alice, bob, racks=("AAAAAAA", "EEEEEEE"))
    for _ in range(3):
        move(game, Pass())
    assert 1459 < points(bob) < points(alice) < 1541
    assert Rating.objects.filter(draws=1).count() == 2


def test_each_language_has_its_rating_which_both_english_lists_share(alice, bob):
    for dictionary in ("en-us", "en-intl", "nl"):
        won_by(alice, bob, dictionary)
    assert dict(alice.ratings.values_list("language", "wins")) == {"en": 2, "nl": 1}


@pytest.mark.parametrize("timed_out", [False, True])
@pytest.mark.parametrize(("turns", "rated"), [(0, False), (1, False), (2, True)])
def test_a_game_counts_once_both_have_moved(game, alice, travel, turns, rated, timed_out):
    for _ in range(turns):
        move(game, Pass())
    if timed_out:
        travel(timedelta(hours=73))
        sweep_stale_turns()
    else:
        act(game.pk, alice, Resign())
    assert RatingChange.objects.count() == 2 * rated


def test_a_game_with_a_bot_does_not_count(alice):
    won_by(alice, bot_player(Level(1)))
    assert not Rating.objects.exists()


def test_a_sweep_rates_as_single_games_would_in_as_many_queries(make_player, travel):
    def time_out(pairs):
        for winner, loser in pairs:
            move(move(new_game(loser, winner), Pass()), Pass())
        travel(timedelta(hours=73))
        with CaptureQueriesContext(connection) as queries:
            sweep_stale_turns()
        return len(queries)

    a, b, c, x, y, z = (make_player(f"player_{letter}") for letter in "abcxyz")
    singly = [time_out([pair]) for pair in [(x, y), (y, z), (x, z), (z, x)]]
    assert time_out([(a, b), (b, c), (a, c), (c, a)]) == singly[-1]
    assert [one.ratings.get().mu for one in (a, b, c)] == [
        one.ratings.get().mu for one in (x, y, z)
    ]


def test_the_chart_has_a_point_for_the_start_and_each_game(alice, bob):
    won_by(alice, bob, "sv")
    won_by(alice, bob)
    won_by(bob, alice)
    english, swedish = rating_charts(alice)
    assert (english.language, swedish.language) == ("English", "Swedish")
    start, up, down = (int(point.split(",")[1]) for point in english.line.split())
    assert up < start < down
    assert (english.first, english.highest, english.lowest) == (1500, 1541, points(alice))


def test_equal_ratings_share_a_rank_and_the_unrated_come_last(make_player):
    players = a, b, c, d, _unrated = [make_player(name) for name in ("dd", "cc", "bb", "ee", "aa")]
    won_by(a, b, "de")
    won_by(c, d, "de")
    table = standings(a, players)
    assert table.language == "de"
    rows = [(row.rank, row.player.name) for row in table.rows]
    assert rows == [(1, "bb"), (1, "dd"), (3, "cc"), (3, "ee"), (None, "aa")]
