from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from core.refusals import Refused
from games.display.clock import Halt, clock_view
from games.display.lists import calls_on
from games.display.tallies import career_of
from games.engine.levels import Level
from games.models import Game, Invitation, Rating
from games.queries.history import damage
from games.rules.clocks import COUNTDOWN
from games.rules.turns import Pass, Resign
from games.services.bots import bot_player, take_bot_turn
from games.services.meeting import come_to
from games.services.reminders import remind_of_deadlines
from games.services.sweeping import sweep_stale_turns
from games.services.turns import act, give_time, submit, up_to_date
from players.models import Heartbeat, Notice
from players.services.changes import counters_of
from tests.games.tables import across, move, new_game, stored, won_by
from tests.games.test_game_page import words_of

SECOND = timedelta(seconds=1)


@pytest.fixture
def wait(db, time_machine):
    """Lets seconds pass on a clock that otherwise stands still, with the site up unless `down`."""
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)

    def wait(seconds, down=False):
        time_machine.shift(timedelta(seconds=seconds))
        if not down:
            Heartbeat.objects.update_or_create(part="web", defaults={"at": timezone.now()})

    wait(0)
    return wait


def begin(game, wait):
    for seat in game.pair:
        come_to(seat)
    wait(COUNTDOWN.seconds)
    return stored(game)


@pytest.fixture
def live(alice, bob, wait):
    return begin(new_game(alice, bob, clock="5+10"), wait)


def faces(game):
    [game] = up_to_date([stored(game)])
    return [timer and timer.face for timer in clock_view(game, timezone.now()).timers]


def halt(game):
    return clock_view(stored(game), timezone.now()).halt


def test_the_clocks_start_after_a_countdown_once_both_have_it_open(alice, bob, client_for, wait):
    game = new_game(alice, bob, clock="5+10")
    assert "Waiting for bob 2:00" in words_of(client_for(alice).get(game.get_absolute_url()))
    with pytest.raises(Refused, match="when both players have it open"):
        move(game, Pass())
    wait(60)  # Alice has closed it again.
    client_for(bob).get(game.get_absolute_url())
    assert halt(game) is Halt.WAITING
    assert "start in 0:05" in words_of(client_for(alice).get(game.get_absolute_url()))
    wait(4)
    assert (halt(game), faces(game)) == (Halt.COUNTDOWN, ["5:00", "5:00"])
    wait(4)
    assert (halt(game), faces(game)) == (None, ["4:57", "5:00"])


def test_a_move_in_the_countdown_takes_nothing_from_the_other(alice, bob, wait):
    game = new_game(alice, bob, clock="5+10")
    for seat in game.pair:
        come_to(seat)
    move(game, Pass())
    wait(5)
    assert faces(game) == ["5:10", "5:00"]


def test_a_game_that_one_never_opens_is_called_off(alice, bob, client_for, wait):
    game = new_game(alice, bob, clock="5+10")
    come_to(game.pair[0])
    wait(119)
    sweep_stale_turns()
    assert not stored(game).is_over
    wait(3)
    assert "Called off" in words_of(client_for(bob).get(game.get_absolute_url()))
    assert damage(stored(game)) == ""
    assert (career_of(alice).tally.games, Rating.objects.count()) == (0, 0)
    assert "Called off" in words_of(client_for(alice).get("/wordfeud/"))
    for name in ("replay", "review", "download", "bag"):
        assert client_for(alice).get(reverse(f"games:{name}", args=[game.pk])).status_code == 200


def test_resigning_before_it_begins_calls_it_off(alice, bob):
    assert act(new_game(alice, bob, clock="5+10").pk, bob, Resign()).ending == "called_off"


def test_a_waiting_game_calls_each_player_once_but_not_from_another(alice, bob, outsider, wait):
    game = new_game(alice, bob, clock="5+10")
    assert calls_on(alice).go_to == calls_on(bob).go_to == game.get_absolute_url()
    come_to(game.pair[0])
    assert calls_on(alice).go_to == ""
    begin(game, wait)
    second = new_game(alice, outsider, clock="5+10")
    assert (calls_on(alice).go_to, calls_on(outsider).go_to) == ("", second.get_absolute_url())


def test_turns_cost_their_time_and_the_replay_shows_it(live, alice, client_for, wait):
    for seconds in (25, 4):
        wait(seconds)
        move(live, Pass())
    assert faces(live) == ["4:45", "5:06"]
    wait(5)
    move(live, Resign())
    assert faces(live) == ["4:40", "5:06"]
    replay = words_of(client_for(alice).get(reverse("games:replay", args=[live.pk])))
    assert "Time used: 0:25" in replay
    assert "Time used: 0:04" in replay


def test_a_refused_play_costs_only_its_time(alice, bob, wait):
    game = begin(new_game(alice, bob, racks=("CATSDOG", "ERNILU?"), clock="5+10"), wait)
    wait(10)
    with pytest.raises(Refused) as refused:
        move(game, across(7, 7, "TCG"))
    assert (refused.value.code, refused.value.values["values"]) == ("unknown_words", ("TCG",))
    assert faces(game) == ["4:50", "5:00"]


def test_a_turn_ends_when_its_request_arrives(live, alice, client_for, wait):
    wait(298)
    arrived = {"asgi.scope": {"wordsite.arrived": timezone.now()}}
    wait(20)  # for a thread, or for the lock
    client_for(alice).post(reverse("games:pass", args=[live.pk]), {"step": 0}, **arrived)
    assert faces(live) == ["0:12", "5:00"]


def test_a_move_that_arrives_late_loses_at_once(live, alice, wait):
    wait(300.01)
    with pytest.raises(Refused, match="ran out"):
        submit(live.pk, alice, Pass(), 0)
    assert (stored(live).winner, faces(live)) == (1, ["0:00", "5:00"])


def test_a_flag_waits_a_second_for_a_move_on_its_way_and_no_more(live, bob, client_for, wait):
    changes = reverse("games:changes", args=[live.pk])
    wait(300.5)
    assert "You won!" not in client_for(bob).get(changes, {"step": 0}).text
    counter = counters_of([live.topic])
    wait(0.6)
    assert "You won!" in client_for(bob).get(changes, {"step": 0}).text
    assert counters_of([live.topic]) != counter


def test_a_ticking_clock_is_no_change_but_an_opponent_who_leaves_is(live, alice, client_for, wait):
    client, changes = client_for(alice), reverse("games:changes", args=[live.pk])
    page = client.get(live.get_absolute_url())
    assert "bob here" in words_of(page)
    shown = {"step": 0, "version": page.context["view"].game.version}
    wait(0.5)
    assert client.get(changes, shown).status_code == 204
    wait(2)
    assert "bob away" in words_of(client.get(changes, shown))


@pytest.mark.parametrize(("down", "left"), [(30, "4:30"), (31, "5:00"), (3600, "5:00")])
def test_an_outage_of_more_than_half_a_minute_is_not_charged(live, wait, down, left):
    wait(10)
    wait(down, down=True)
    sweep_stale_turns()
    move(live, Pass())
    assert faces(live)[0] == left


def test_a_short_outage_does_not_stop_a_slower_clock_that_is_listed_with_it(live, game, wait):
    wait(400, down=True)
    fast, slow = up_to_date([stored(live), stored(game)])
    assert (fast.deadline, slow.deadline) == (live.deadline + 400 * SECOND, game.deadline)


def test_against_a_bot_only_the_persons_clock_runs(alice, wait):
    game = new_game(bot_player(Level.BEGINNER), alice, clock="5+10")
    take_bot_turn(game.pk)
    assert (stored(game).step, halt(game)) == (0, Halt.WAITING)
    come_to(game.pair[1])
    wait(3600)
    sweep_stale_turns()
    assert halt(game) is Halt.BOT
    take_bot_turn(game.pk)
    wait(7)
    assert (faces(game), game.pool) == ([None, "4:53"], "")


def test_a_minute_can_be_given_and_is_kept(live, bob):
    give_time(live.pk, bob, 0, 0)
    with pytest.raises(Refused, match="already given that minute"):
        give_time(live.pk, bob, 0, 0)
    move(live, Pass())
    assert faces(live) == ["6:10", "5:00"]


def test_a_live_game_sends_no_notice(live, alice, wait):
    move(live, Pass())
    give_time(live.pk, alice, 1, 0)
    wait(355)
    remind_of_deadlines()
    wait(10)
    sweep_stale_turns()
    assert (stored(live).ending, Notice.objects.count()) == ("timed_out", 0)


def test_live_games_have_a_rating_of_their_own(live, alice, bob, client_for):
    won_by(alice, bob)
    move(move(move(live, Pass()), Pass()), Resign())
    points = {one.pool: one.points for one in alice.ratings.all()}
    assert points["daily"] > 1500 > points["live"]
    client = client_for(alice)
    assert "Your live rating in English" in client.get(live.get_absolute_url()).text
    assert f"Rating in English, live {points['live']}" in words_of(
        client.get(reverse("profile", args=["alice"]))
    )
    for pool, expected in points.items():
        table = client.get(reverse("wordfeud_leaderboard"), {"pool": pool}).context["standings"]
        assert table.rows[0].rating.points == expected


@pytest.mark.parametrize(
    ("address", "more"),
    [
        ("new", {"opponent": "bob"}),
        ("new", {"kind": "link"}),
        ("new", {"kind": "stranger"}),
        ("computer", {"level": 1}),
    ],
)
def test_every_form_takes_a_clock_and_names_an_unknown_one(alice, bob, client_for, address, more):
    client, url = client_for(alice), reverse(f"games:{address}")
    fields = {"dictionary": "en-us", "board": "standard"} | more
    refused = client.post(url, fields | {"clock": "3+2"})
    assert refused.status_code == 422
    assert "There is no clock “3+2”" in refused.text
    client.post(url, fields | {"clock": "8h+48h"})
    assert (Invitation.objects.first() or Game.objects.get()).clock.code == "8h+48h"


def test_a_rematch_can_be_on_another_clock_which_the_other_sees_first(game, alice, bob, client_for):
    move(game, Resign())
    url = reverse("games:rematch", args=[game.pk])
    hers, his = client_for(alice, htmx=True), client_for(bob, htmx=True)
    assert "There is no clock" in hers.post(url, {"clock": "1+0"}).text
    hers.post(url, {"clock": "10+10"})
    refused = his.post(url, {"clock": "72h"})
    assert "another clock" in refused.text
    assert "Live, 10 + 10" in refused.text
    his.post(url, {"clock": "10+10", "accept": "yes"})
    assert Game.objects.running().get().clock.code == "10+10"
