import pytest

from tests.games.tables import new_game


@pytest.fixture
def game(alice, bob):
    """A fresh game in which alice is to move, holding CATSDOG against bob's ERNILU and a blank."""
    return new_game(alice, bob, racks=("CATSDOG", "ERNILU?"))
