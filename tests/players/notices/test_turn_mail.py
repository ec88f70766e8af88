from datetime import timedelta

import pytest
from django.urls import reverse

from games.engine.levels import Level
from games.rules.clocks import CLOCKS
from games.rules.turns import Pass
from games.services.bots import bot_player
from players.models import Notice, NoticeChoice, Player
from players.notices import choices, gathering
from players.tasks import send_notices
from tests.games.tables import move, new_game
from tests.players.notices.test_mail import unsubscribe_path
from tests.racing import race


@pytest.fixture
def wait(travel, mailbox):
    """Lets minutes pass with the worker running, and gives the subjects of all mail so far."""

    def run(minutes):
        send_notices()
        travel(timedelta(minutes=minutes))
        send_notices()
        return [mail["Subject"].removeprefix("[Wordsite] ") for mail in mailbox.messages]

    return run


def test_fifteen_turns_minutes_apart_are_one_mail(alice, bob, wait, mailbox):
    games = []
    for _ in range(15):
        games.append(new_game(alice, bob))
        assert not wait(3)
    assert wait(8) == wait(24 * 60) == ["You have 15 new turns"]
    [mail] = mailbox.messages
    assert mail["To"] == "alice@example.org"
    assert all(f"{game.get_absolute_url()}\r\n" in mail.get_content() for game in games)
    assert set(Notice.objects.values_list("outcome", "held_until")) == {("sent", None)}


def test_a_trickle_of_turns_is_mailed_after_an_hour_and_then_three_hours_on(alice, bob, wait):
    for _ in range(7):
        new_game(alice, bob)
        mailed = wait(9)
    assert mailed == ["You have 7 new turns"]
    new_game(alice, bob)
    assert len(wait(170)) == 1
    assert wait(11)[1:] == ["Your turn against bob"]


def test_turns_that_were_played_or_seen_are_left_out(alice, bob, outsider, wait, client_for):
    choices.stop_mail(bob, ["turn"])
    played, opened = new_game(alice, bob), new_game(alice, bob)
    watched = move(new_game(bob, alice), Pass())
    unseen = new_game(alice, outsider)
    wait(5)
    move(played, Pass())
    client_for(alice).get(opened.get_absolute_url())
    client_for(alice, htmx=True).get(reverse("games:changes", args=[watched.pk]), {"step": 0})
    client_for(outsider).get(unseen.get_absolute_url())
    assert wait(6) == wait(600) == ["Your turn against outsider"]


def test_a_seen_turn_does_not_silence_the_next(alice, bob, wait, client_for):
    game = new_game(alice, bob)
    client_for(alice).get(game.get_absolute_url())
    assert not wait(11)
    move(move(game, Pass()), Pass())
    assert wait(11) == ["Your turn against bob"]


def test_live_games_and_the_computer_send_none(alice, bob, wait):
    new_game(alice, bob, clock=next(code for code, one in CLOCKS.items() if one.is_live))
    move(move(new_game(alice, bot_player(Level(1))), Pass()), Pass())
    assert not wait(11)


@pytest.mark.parametrize("bar", ["unverified", "suspended", "stored choice"])
def test_mail_that_may_no_longer_be_sent_is_dropped(alice, bob, wait, bar):
    new_game(alice, bob)
    wait(1)
    if bar == "unverified":
        alice.emailaddress_set.update(verified=False)
    elif bar == "suspended":
        Player.objects.filter(pk=alice.pk).update(is_active=False)
    else:
        NoticeChoice.objects.create(player=alice, kind="turn", push=True, mail=False)
    assert not wait(11)
    assert Notice.objects.get().outcome == Notice.Outcome.UNWANTED


def test_push_takes_over_from_mail_and_counts_the_turns(alice, bob, wait, push_service):
    push_service.subscribe(alice)
    new_game(alice, bob)
    new_game(alice, bob)
    new_game(bob, alice)
    choices.stop_mail(bob, ["turn"])
    assert not wait(11)
    assert [message["turns"] for message in push_service.messages] == [2, 2]


def test_mail_takes_over_from_a_device_that_is_gone(alice, bob, wait, push_service):
    push_service.subscribe(alice)
    push_service.status = 410
    new_game(alice, bob)
    assert wait(11) == ["Your turn against bob"]


def test_chosen_mail_goes_on_beside_push_which_does_not_wait(alice, bob, wait, push_service):
    choices.choose(alice, push=["turn"], mail=["turn"])
    push_service.subscribe(alice)
    new_game(alice, bob)
    assert (wait(0), len(push_service.messages)) == ([], 1)
    assert (len(wait(11)), len(push_service.messages)) == (1, 1)


def test_unsubscribing_stops_turns_and_settles_nothing_else(alice, bob, wait, mailbox, client):
    new_game(alice, bob)
    new_game(alice, bob)
    wait(11)
    client.post(unsubscribe_path(mailbox))
    new_game(alice, bob)
    assert len(wait(600)) == 1
    assert list(alice.notice_choices.values_list("kind", "push", "mail")) == [("turn", True, False)]


@pytest.mark.parametrize(("refusal", "mails"), [("451 Later", 1), ("550 Nobody here", 0)])
def test_a_refusal_is_tried_again_unless_it_is_for_good(alice, bob, wait, mailbox, refusal, mails):
    new_game(alice, bob)
    mailbox.refusal = refusal
    assert not wait(11)
    mailbox.refusal = None
    assert len(wait(16)) == len(wait(600)) == mails


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_workers_at_once_send_one_mail(alice, bob, travel, mailbox):
    new_game(alice, bob)
    new_game(alice, bob)
    travel(timedelta(minutes=11))
    race(*[lambda: gathering.mail_held(set())] * 4)
    assert len(mailbox.messages) == 1


def test_my_games_says_when_only_an_unconfirmed_address_stops_the_mail(alice, bob, client_for):
    def is_warned():
        return "until your address is confirmed" in client.get(reverse("games:list")).text

    client, game = client_for(alice), new_game(alice, bob)
    alice.emailaddress_set.update(verified=False)
    assert not is_warned()  # She waits for nobody yet.
    move(game, Pass())
    assert is_warned()
    alice.emailaddress_set.update(verified=True)
    assert not is_warned()
    alice.emailaddress_set.update(verified=False)
    choices.stop_mail(alice, ["turn"])
    assert not is_warned()
