from threading import Barrier

import pytest
from django.db import transaction

from players.models import Change
from players.services.changes import announce, bump, counter_of, counters_of, fold
from tests.racing import race


def test_bump_is_one_statement_and_touches_nobody_else(
    alice, bob, outsider, django_assert_num_queries
):
    with django_assert_num_queries(1):
        bump(alice.pk, bob.pk, alice.pk)
    assert [counter_of(one.pk) for one in (alice, bob, outsider)] == [1, 1, 0]


def test_folding_leaves_one_row_each_and_the_same_counters(alice, bob):
    for _ in range(2):
        bump(alice.pk)
        bump(alice.pk, bob.pk)
        fold()
    assert (counter_of(alice.pk), counter_of(bob.pk), Change.objects.count()) == (4, 2, 2)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_bumps_in_opposite_orders_do_not_wait_for_each_other(alice, bob):
    halfway = Barrier(2, timeout=20)

    @transaction.atomic
    def bump_in_turn(first, second):
        bump(first.pk)
        halfway.wait()
        bump(second.pk)
        halfway.wait()

    race(lambda: bump_in_turn(alice, bob), lambda: bump_in_turn(bob, alice))
    assert (counter_of(alice.pk), counter_of(bob.pk)) == (2, 2)


@pytest.mark.django_db(transaction=True)
def test_folding_twice_at_once_amid_bumps_loses_and_doubles_none(alice):
    def repeat(work):
        return lambda: [work() for _ in range(20)]

    race(repeat(lambda: bump(alice.pk)), repeat(fold), repeat(fold))
    assert counter_of(alice.pk) == 20


@pytest.mark.database
def test_topics_are_counted_and_folded_apart(db):
    for _ in range(3):
        announce("game:1", "lobby")
        announce("game:1")
    fold()
    assert counters_of(["game:1", "lobby", "game:2"]) == {"game:1": 6, "lobby": 3, "game:2": 0}
    assert Change.objects.count() == 2
