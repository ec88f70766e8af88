import pytest

from games.models.invitation import Terms
from tests.games.tables import new_game
from words.models import Dictionary


@pytest.fixture
def game(alice, bob):
    """A fresh game in which alice is to move, holding CATSDOG against bob's ERNILU and a blank."""
    return new_game(alice, bob, racks=("CATSDOG", "ERNILU?"))


@pytest.fixture
def terms(db):
    return Terms(Dictionary.objects.get(pk="en-us"))
