from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from core.refusals import Refused
from games.check_bag import check
from games.display.gcg import write_gcg
from games.models import Game, Rating
from games.queries.history import damage
from games.rules.turns import Close, Forfeit
from games.services.meeting import come_to
from games.services.starting import Arrangement
from games.services.sweeping import sweep_stale_turns
from games.services.turns import end_games, give_time
from players.models import Notice
from tests.games.tables import new_game, play_out, stored
from tests.games.test_game_page import words_of

CUP = Arrangement("Spring <cup>", "/cups/7/")


def results(game):
    return [seat.result for seat in stored(game).pair]


def test_it_is_outside_the_limit_sends_no_start_notice_and_takes_no_gift(alice, bob, monkeypatch):
    monkeypatch.setattr(Game, "MAX_RUNNING", 1)
    game = new_game(alice, bob, arrangement=CUP)
    assert not Notice.objects.exists()
    new_game(alice, bob)
    new_game(alice, bob, arrangement=CUP)
    with pytest.raises(Refused, match="cannot be given in a competition"):
        give_time(game.pk, bob, 0, 0)


def test_its_label_shows_on_the_board_and_in_my_games(alice, bob, client_for):
    game, client = new_game(alice, bob, arrangement=CUP), client_for(bob)
    page = client.get(game.get_absolute_url()).text
    assert 'href="/cups/7/">Spring &lt;cup&gt;</a>' in page
    assert "give-day" not in page
    assert "Spring &lt;cup&gt;" in client.get("/wordfeud/").text


def test_games_end_in_different_ways_at_once_and_replay(alice, bob, client_for):
    ways = [(0, Close()), (0, Forfeit()), (1, Forfeit()), (0, Forfeit(both=True))]
    games = [stored(play_out(new_game(alice, bob, arrangement=CUP), turns=3)) for _ in ways]
    scores = [seat.score for seat in games[0].pair]
    end_games([(game, *way) for game, way in zip(games, ways, strict=True)], timezone.now())
    closed = ["won" if score == max(scores) else "lost" for score in scores]
    assert list(map(results, games)) == [closed, ["lost", "won"], ["won", "lost"], ["lost", "lost"]]
    assert [seat.score for seat in stored(games[0]).pair] == scores
    assert Rating.objects.get(player=alice).games == 3
    told = ["as they stood", "alice forfeited", "bob forfeited", "Both players forfeited"]
    for game, words in zip(map(stored, games), told, strict=True):
        assert damage(game) == ""
        assert f"#note ending {game.ending}" in write_gcg(game)
        assert check(write_gcg(game))[0] == game.draws
        replay = client_for(alice).get(reverse("games:replay", args=[game.pk]), {"turn": 9})
        assert words in words_of(replay)


@pytest.mark.parametrize(("came", "expected"), [([], ["lost", "lost"]), ([1], ["lost", "won"])])
def test_whoever_has_not_come_in_five_minutes_forfeits(alice, bob, travel, came, expected):
    game = new_game(alice, bob, clock="5+10", arrangement=CUP)
    for number in came:
        come_to(game.pair[number])
    travel(timedelta(minutes=4))
    sweep_stale_turns()
    assert not stored(game).is_over
    travel(timedelta(seconds=62))
    sweep_stale_turns()
    assert (stored(game).ending, results(game), damage(stored(game))) == ("forfeit", expected, "")
