from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.levels import Level
from games.rules.turns import Pass, Resign
from games.services.bots import bot_player
from games.services.invitations import invite, withdraw
from games.services.reminders import remind_of_deadlines
from games.services.sweeping import sweep_stale_turns
from games.services.turns import act, give_time
from players.models import Notice, Outage
from players.notices.wording import Wording, wording_of
from tests.games.tables import across, move, new_game


def told(kind):
    """The title of each notice of that kind that would be sent now, by recipient."""
    notices = Notice.objects.filter(kind=kind).order_by("player__username", "pk")
    return [(one.player.name, said.title) for one in notices if (said := wording_of(one))]


def test_only_the_player_to_move_is_told_of_a_turn(game):
    assert told("turn") == [("alice", "Your turn against bob")]
    move(game, across(7, 7, "CAT"))
    assert told("turn") == [("bob", "Your turn against alice")]
    assert wording_of(Notice.objects.latest("pk")) == Wording(
        "Your turn against alice",
        "alice played CAT for 6 points.",
        game.get_absolute_url(),
        urgent=True,
    )


def test_an_invitation_is_told_unless_it_is_withdrawn_and_once_an_hour(
    alice, bob, terms, time_machine
):
    time_machine.move_to("2030-01-01 12:00Z")
    invitation = invite(alice, bob, terms)
    assert told("invitation") == [("bob", "alice invites you to play")]
    withdraw(invitation)
    assert told("invitation") == []
    invite(alice, bob, terms)
    assert Notice.objects.count() == 1


@pytest.mark.parametrize("turns", [0, 1])
def test_a_resignation_is_told_to_the_winner(game, alice, turns):
    for _ in range(turns):
        move(game, Pass())
    act(game.pk, alice, Resign())
    assert (told("game_end"), told("turn")) == ([("bob", "You won against alice")], [])


def test_the_last_turn_is_told_to_the_one_who_did_not_take_it(game):
    move(game, across(7, 7, "CAT"))
    for _ in range(3):
        move(game, Pass())
    [(name, _title)] = told("game_end")
    assert name == "alice"


def test_a_timeout_is_told_to_both(game, travel):
    travel(timedelta(hours=73))
    sweep_stale_turns()
    assert told("game_end") == [("alice", "You lost to bob"), ("bob", "You won against alice")]


def test_a_deadline_is_told_once_twelve_hours_ahead_unless_the_player_moves(game, travel):
    travel(timedelta(hours=59, minutes=59))
    remind_of_deadlines()
    assert not Notice.objects.filter(kind="deadline").exists()
    travel(timedelta(minutes=2))
    remind_of_deadlines()
    remind_of_deadlines()
    assert told("deadline") == [("alice", "Your game against bob: 11 hours left")]
    move(game, Pass())
    assert told("deadline") == []


def test_a_day_given_brings_a_reminder_of_its_own(game, bob, travel):
    travel(timedelta(hours=61))
    remind_of_deadlines()
    give_time(game.pk, bob, 0, 0)
    assert told("deadline") == []
    travel(timedelta(days=1))
    remind_of_deadlines()
    assert Notice.objects.filter(kind="deadline").count() == 2


def test_an_outage_puts_the_reminder_off_with_the_deadline(game, travel):
    travel(timedelta(hours=61))
    Outage.objects.create(began=timezone.now() - timedelta(hours=20), ended=timezone.now())
    for hours, reminders in [(0, 0), (18, 0), (2, 1), (1, 1)]:
        travel(timedelta(hours=hours))
        sweep_stale_turns()
        remind_of_deadlines()
        assert len(told("deadline")) == reminders


def test_a_game_with_a_bot_tells_only_of_running_out_of_time(alice, travel):
    move(move(new_game(alice, bot_player(Level(1))), Pass()), Pass())
    for hours in (61, 12):
        travel(timedelta(hours=hours))
        remind_of_deadlines()
        sweep_stale_turns()
    sent = Notice.objects.order_by("pk").values_list("player", "kind")
    assert list(sent) == [(alice.pk, "deadline"), (alice.pk, "game_end")]
