from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.utils import timezone

from core.prepared import prepared
from players.models import Player

pytestmark = pytest.mark.django_db


def _among(ids, since, name=None):
    found = Player.objects.filter(pk__in=ids, date_joined__gte=since).order_by("-username")
    return found if name is None else found.filter(username__startswith=name)


@pytest.fixture
def players():
    return [Player.objects.create_user(name) for name in ("ann", "a_n", "bo", "bob", "cy")]


def test_it_answers_as_the_queryset_does(players):
    query, ids = prepared(_among), [player.pk for player in players]
    for some in [*(ids[:length] for length in range(6)), set(ids), players, [2**40]]:
        for since in (players[0].date_joined, players[3].date_joined + timedelta(microseconds=1)):
            for name in (None, "", "a_", "%", "bo", "' OR 1=1 --"):
                plain = _among(some, since, name) if some != players else _among(ids, since, name)
                assert query(some, since, name) == list(plain)
                assert query.first(some, since, name) == plain.first()
                assert query.exists(some, since, name) == plain.exists()
                assert query.count(some, since, name) == plain.count()


def test_the_sql_is_built_once_and_the_rows_are_read_every_time(players):
    built = []

    @prepared
    def query(player):
        built.append(player)
        return Player.objects.filter(pk=player)

    first = query.first(players[0])
    built.clear()
    Player.objects.filter(pk=first.pk).update(username="anna")

    assert [query.first(one).username for one in players[:2]] == ["anna", "a_n"]
    assert (first.username, built) == ("ann", [])
    assert query(2**63) == []


@pytest.mark.django_db(transaction=True)
def test_threads_get_their_own_rows(players):
    query = prepared(lambda player: Player.objects.filter(pk=player))

    def ask(player):
        try:
            return {query.first(player) for _ in range(50)}
        finally:
            connection.close()

    with ThreadPoolExecutor(len(players)) as threads:
        assert list(threads.map(ask, players)) == [{player} for player in players]


def test_a_relation_finds_only_its_own_players_by_id(players):
    group = Group.objects.create(name="editors")
    group.user_set.add(players[0])

    assert group.user_set.get(pk=players[0].pk) == Player.objects.get(pk=players[0].pk)
    with pytest.raises(Player.DoesNotExist):
        group.user_set.get(pk=players[1].pk)
    with pytest.raises(Player.DoesNotExist):
        Player.objects.get(pk=players[-1].pk + 1)


def test_an_argument_that_does_not_reach_the_sql_is_refused():
    query = prepared(lambda name: Player.objects.filter(username=f"{name}"))
    with pytest.raises(TypeError, match="does not pass an argument on"):
        query("ann")


def test_a_query_that_reads_the_clock_is_refused():
    query = prepared(lambda: Player.objects.filter(date_joined__lt=timezone.now()))
    with pytest.raises(TypeError, match="reads something besides its arguments"):
        query()
