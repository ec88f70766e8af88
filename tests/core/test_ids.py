import pytest

from core.ids import listed
from players.models import Player


def test_listed_ids_select_those_rows_and_no_ids_select_none(alice, bob):
    assert list(Player.objects.filter(pk__in=listed([bob.pk, 10**12]))) == [bob]
    assert not Player.objects.filter(pk__in=listed([])).exists()


def test_text_cannot_be_listed():
    with pytest.raises(ValueError, match="str"):
        listed(["1) OR (1"])
