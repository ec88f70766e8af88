from datetime import UTC, datetime

from games.models import Rating
from players.models import Notice
from players.writing import insert_all, update_row

_FIELDS = ["player_id", "kind", "key", "about", "created_at", "due_at", "tries", "reached"]


def test_values_and_their_order_are_stored_exactly(alice):
    moment = datetime(2027, 3, 28, 1, 2, 3, 456789, UTC)
    keys = ["Ñ'); -- %s \\ \"", "null", "", "😀", "1"]
    notices = [
        Notice(player=alice, kind="turn", key=key, about={"a": key}, created_at=moment, due_at=None)
        for key in keys
    ]
    insert_all(notices)
    assert list(Notice.objects.order_by("pk").values_list(*_FIELDS)) == [
        tuple(getattr(notice, name) for name in _FIELDS) for notice in notices
    ]


def test_a_taken_key_keeps_its_row_but_for_the_columns_to_update(alice):
    def insert(mu, sigma, update=()):
        rating = Rating(player=alice, language="en", mu=mu, sigma=sigma)
        insert_all([rating], unique=["player_id", "language", "pool"], update=update)
        return Rating.objects.values_list("mu", "sigma").get()

    assert insert(0.1 + 0.2, 1) == (0.1 + 0.2, 1)
    assert insert(2, 2) == (0.1 + 0.2, 1)
    assert insert(3, 3, update=["mu"]) == (3, 1)


def test_an_update_writes_only_the_named_columns_of_its_own_row(alice):
    notice, other = (Notice.objects.create(player=alice, kind="turn", key=key) for key in "ab")
    moment = datetime(2027, 3, 28, 1, 2, 3, 456789, UTC)
    notice.about, notice.due_at, notice.tries = {"a": "Ñ'; -- %s"}, moment, 7
    update_row(notice, ["about", "due_at"])
    assert list(Notice.objects.order_by("pk").values_list("about", "due_at", "tries")) == [
        ({"a": "Ñ'; -- %s"}, moment, 0),
        (other.about, other.due_at, 0),
    ]
