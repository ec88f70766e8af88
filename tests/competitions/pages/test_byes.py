import pytest

from competitions.models import Pairing
from tests.competitions.playing import begun, play_all

pytestmark = pytest.mark.django_db


def test_only_the_player_with_this_round_s_bye_is_told(client_for):
    swiss, members = begun(3, "swiss", clock="24h", rounds=2)

    def told():
        page = swiss.get_absolute_url()
        return [one for one in members if "You have a bye" in client_for(one).get(page).text]

    for number in (1, 2):
        assert told() == [Pairing.objects.get(round=number, second=None).first]
        play_all(lambda player: player.pk)
    assert told() == []
