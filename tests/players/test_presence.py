from datetime import timedelta

import pytest

from players.models import Player, Presence
from players.queries.presence import present_at
from players.services import presence
from tests.racing import race


@pytest.fixture
def told():
    news = []

    def note(topic, player_id, present, **signal):
        news.append((topic, player_id, present))

    presence.changed.connect(note)
    yield news
    presence.changed.disconnect(note)


def test_coming_and_going_are_each_told_once(told, alice, bob, travel):
    for _ping in range(3):
        presence.note_present([("hall", alice.pk)])
        presence.drop_absent()
        travel(timedelta(seconds=4))
    assert present_at("hall") == {alice.pk}
    assert not present_at("porch")
    travel(timedelta(seconds=3))
    assert not present_at("hall")
    presence.drop_absent()
    presence.drop_absent()
    assert told == [("hall", alice.pk, True), ("hall", alice.pk, False)]


def test_page_left_open_by_a_suspended_player_counts_for_nothing(alice, bob):
    Player.objects.filter(pk=alice.pk).update(is_active=False)
    presence.note_present([("hall", alice.pk), ("hall", bob.pk), ("hall", 10**9)])
    assert present_at("hall") == {bob.pk}


@pytest.mark.database
@pytest.mark.django_db(transaction=True)
def test_processes_that_write_at_once_keep_one_row_each(alice, bob):
    pairs = [("hall", alice.pk), ("hall", bob.pk)]
    race(
        lambda: [presence.note_present(pairs) for _ in range(10)],
        lambda: [presence.note_present(pairs[::-1]) for _ in range(10)],
    )
    assert Presence.objects.count() == 2
