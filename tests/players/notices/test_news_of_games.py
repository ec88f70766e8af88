from datetime import timedelta

from django.urls import reverse

from games.services.reminders import remind_of_deadlines
from games.services.turns import give_time
from players.services import friends
from players.tasks import send_notices
from tests.games.tables import new_game


def test_only_turns_and_deadlines_are_urgent(alice, bob, push_service, travel):
    push_service.subscribe(alice)
    friends.send_request(bob, alice)
    new_game(alice, bob)
    send_notices()
    travel(timedelta(hours=61))
    remind_of_deadlines()
    send_notices()
    assert [sent["Urgency"] for sent in push_service.requests] == ["normal", "high", "high"]


def test_a_player_is_told_of_a_day_given(alice, bob, push_service, client_for):
    game = new_game(alice, bob)
    send_notices()
    push_service.subscribe(alice)
    give_time(game.pk, bob, 0, 0)
    send_notices()
    assert [message["title"] for message in push_service.messages] == ["bob gave you a day more"]
    shown, url = {"step": 0, "days_given": 0}, reverse("games:changes", args=[game.pk])
    assert "You were given 1 day more" in client_for(alice, htmx=True).get(url, shown).text
    assert "You were given" not in client_for(bob, htmx=True).get(url, shown).text


def test_a_notice_that_was_dropped_does_not_silence_the_next(alice, bob, push_service):
    push_service.subscribe(bob)
    friends.send_request(alice, bob)
    friends.withdraw_request(alice, bob)
    send_notices()
    friends.send_request(alice, bob)
    send_notices()
    assert len(push_service.messages) == 1
