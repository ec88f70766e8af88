from games.models import Game
from players.services.groups import join_group
from tests.games.lobby.challenges import club_of, players_of, seek


def test_a_newcomer_is_paired_with_the_group_s_challenge_at_once(
    alice, bob, django_capture_on_commit_callbacks
):
    club = club_of(alice)
    assert [seek(alice, group=club), seek(bob)] == [None, None]
    with django_capture_on_commit_callbacks(execute=True):
        join_group(bob, club)
    assert players_of(Game.objects.get()) == [alice, bob]
