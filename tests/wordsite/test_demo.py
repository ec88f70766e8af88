import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from competitions.models import Place, Season
from games.models import Game
from players.models import Player
from puzzles.models import Attempt
from tests.commands import run

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_demo_prints_working_logins_and_leaves_a_real_namesake_alone(make_player):
    make_player("Heron")
    logins = re.findall(r"^  (\w+) +(\w+)", run("demo"), re.MULTILINE)
    assert [name for name, _ in logins] == ["heron2", "otter2", "wren2", "badger2"]
    admitted = []
    for name, password in logins:
        client = Client()
        assert client.post("/accounts/login/", {"login": name, "password": password}).url == "/"
        admitted.append(client.get("/admin/").status_code == 200)
    assert admitted == [False, False, False, True]
    friendly = Game.objects.filter(arranged=False)
    assert (friendly.running().count(), friendly.finished().count()) == (4, 2)
    assert friendly.filter(ended_at__lt=timezone.now() - timedelta(days=1)).count() == 1
    assert list(Season.objects.order_by("pk").values_list("competition__kind", "stage")) == [
        ("league", "closed"),
        ("league", "running"),
        ("swiss", "closed"),
    ]
    assert Attempt.objects.filter(result="won").count() > 10
    assert "all agree" in run("verify_games")

    game, attempt = Game.objects.first(), Attempt.objects.first()
    game.seats.update(score=1000)
    Attempt.objects.filter(pk=attempt.pk).update(score=1)
    Place.objects.filter(pk=Place.objects.earliest("pk").pk).update(points=99)
    output = StringIO()
    with pytest.raises(CommandError, match="3 differ"):
        call_command("verify_games", stdout=output)
    assert output.getvalue().splitlines() == [
        f"Game {game.pk}: the replay gives other scores",
        "Division 1 of Season 1 of Riverbank League: "
        "its stored table does not follow from its games",
        f"Attempt {attempt.pk}: the replay gives other score",
    ]


def test_the_demo_refuses_to_run_in_production(settings):
    settings.PRODUCTION = True
    with pytest.raises(CommandError, match="production"):
        run("demo")
    assert not Player.objects.exists()
