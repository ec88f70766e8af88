import pytest

from players.models import Outage
from puzzles.models import Attempt
from tests.puzzles.playing import MONDAY, at, play, publish, url_of


@pytest.mark.parametrize("url", [url_of(MONDAY), "/wordif/statistics/"])
def test_a_request_ahead_of_the_first_heartbeat_costs_no_attempt(
    alice, client_for, travel, time_machine, url
):
    travel(at(0))
    publish(MONDAY)
    play(alice, "FANCY +N")
    time_machine.move_to(at(3))
    assert client_for(alice).get(url).status_code == 200
    assert Attempt.objects.get().result == "playing"
    assert Outage.objects.count() == 1
