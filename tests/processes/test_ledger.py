"""The fault benchmark's audit has to notice what it is there to count."""

from collections import Counter

import pytest
from django.utils import timezone

from benchmarks.large_site import leftovers
from benchmarks.large_site.browser import Reply
from benchmarks.large_site.ledger import Ledger
from benchmarks.large_site.tables import Person, Script
from games.models.notice_kinds import NoticeKind
from players.models import Notice
from players.notices.outbox import notify
from tests.games.tables import across, move, new_game

pytestmark = pytest.mark.database


class Answering:
    def __init__(self, *statuses):
        self.statuses = list(statuses)

    def send(self, request):
        return Reply(self.statuses.pop(0))


def audit(alice, bob, replies, *, saved):
    """The counts after alice's first move was sent once for each list of replies."""
    game, ledger = new_game(alice, bob, racks=("CATSERN", "DOGLIUP")), Ledger()
    people = Person("alice", ""), Person("bob", "")
    request = Script(game.pk, people, ["H8=C I8=A J8=T"], 0).next_move()
    for statuses in replies:
        ledger.make(Answering(*statuses), request)
    if saved:
        move(game, across(7, 7, "CAT"))
    return {name: count for name, count in ledger.audit().items() if count}


def test_a_move_accepted_once_and_saved_is_sound(alice, bob):
    assert audit(alice, bob, [[200], [409]], saved=True) == {}


def test_a_move_whose_reply_never_came_is_neither_lost_nor_doubled(alice, bob):
    assert audit(alice, bob, [[0, 409]], saved=True) == {"moves_saved_unacknowledged": 1}


def test_an_accepted_move_that_is_not_stored_is_lost(alice, bob):
    assert audit(alice, bob, [[200]], saved=False) == {"moves_lost": 1}


def test_a_move_accepted_twice_is_doubled(alice, bob):
    assert audit(alice, bob, [[200], [200]], saved=True) == {"moves_doubled": 1}


def test_a_move_that_the_site_says_it_has_and_has_not_is_lost(alice, bob):
    assert audit(alice, bob, [[0, 409]], saved=False) == {"moves_lost": 1}


@pytest.mark.parametrize(("statuses", "saved"), [([500, 200], True), ([403], False)])
def test_a_crash_or_a_refusal_is_a_wrong_reply(alice, bob, statuses, saved):
    assert audit(alice, bob, [statuses], saved=saved) == {"replies_wrong": 1}


def test_work_that_stops_being_done_is_left_over(alice, monkeypatch):
    monkeypatch.setattr(leftovers, "_STALLED_SECONDS", 0)
    notify(alice.pk, NoticeKind.TURN, "1:0:0", game=1, step=0)
    Notice.objects.update(due_at=timezone.now(), outcome="")
    assert +Counter(leftovers.settle()) == {"notices_waiting": 1}


def test_a_stored_move_that_nobody_sent_is_doubled(alice, bob):
    assert audit(alice, bob, [], saved=True)["moves_doubled"] == 1
