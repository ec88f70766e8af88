import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.core.management import CommandError
from django.db import connection

from games.models import Game
from players.models import Player
from tests.commands import run
from tests.games.tables import new_game, play_out
from tests.processes.site import Site
from words.alphabets import ALPHABETS
from words.editions import install_list
from words.graph import WordGraph
from wordsite.demo import add_demo

pytestmark = [pytest.mark.processes, pytest.mark.django_db(transaction=True)]


def contents(path):
    """Each table's rows, in an order that does not depend on the database."""
    tables = {}
    for line in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
        if isinstance(line, dict):
            rows = tables[line.get("model")] = []
        else:
            rows.append(json.dumps(line, sort_keys=True))
    return {model: sorted(rows) for model, rows in tables.items() if rows}


@pytest.fixture
def backup(tmp_path, alice):
    run("backup", tmp_path / "backup")
    return tmp_path / "backup"


def test_every_row_survives_a_move_to_sqlite_and_back(tmp_path):
    add_demo()
    install_list("fi", WordGraph.build(ALPHABETS["fi"], ["sää", "yö"]))
    here, there, back = (tmp_path / name for name in ("here", "there", "back"))
    run("backup", here)
    assert here.stat().st_mode & 0o777 == 0o600
    elsewhere = Site(tmp_path)
    elsewhere.run("restore", str(here))
    assert elsewhere.run("export_words", "fi").stdout.upper().split() == ["SÄÄ", "YÖ"]
    elsewhere.run("backup", str(there))

    Game.objects.all().delete()
    run("restore", there, "--replace")
    run("backup", back)
    assert contents(here) == contents(there) == contents(back)
    run("verify_games")
    assert new_game(*Player.objects.people()[:2]).pk > Game.objects.order_by("pk")[5].pk


def test_a_backup_taken_during_play_is_of_one_moment(tmp_path, alice, bob):
    game, stop = play_out(new_game(alice, bob), turns=1), Event()

    def keep_playing(game):
        while not stop.is_set():
            game = play_out(new_game(alice, bob) if game.is_over else game, turns=1)
        connection.close()

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(keep_playing, game)
        try:
            run("backup", tmp_path / "backup")
        finally:
            stop.set()
        playing.result()
    moves_made = sum(Game.objects.values_list("step", flat=True))
    run("restore", tmp_path / "backup", "--replace")
    assert 0 < sum(Game.objects.values_list("step", flat=True)) <= moves_made
    run("verify_games")


def test_accounts_are_overwritten_only_when_asked(backup):
    with pytest.raises(CommandError, match="--replace"):
        run("restore", backup)


def without_last_line(data):
    return gzip.compress(b"\n".join(gzip.decompress(data).splitlines()[:-1]), 1)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: b"date,answer,grid\n", "not a Wordsite backup"),
        (lambda data: data[:-200], "damaged"),
        (without_last_line, "cut short"),
        (lambda data: gzip.compress(b'{"wordsite_backup":2}'), "later release"),
        (
            lambda data: gzip.compress(b'{"wordsite_backup":1,"migrations":[["games","9999"]]}'),
            "later release",
        ),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(backup, make_player, harm, cause):
    backup.write_bytes(harm(backup.read_bytes()))
    make_player("newcomer")
    with pytest.raises(CommandError, match=cause):
        run("restore", backup, "--replace")
    assert Player.objects.named("newcomer")


def test_a_backup_from_before_a_migration_is_migrated(tmp_path):
    earlier = Site(tmp_path)
    earlier.run("migrate")
    earlier.run("createsuperuser", "--noinput", "--username=ada", "--email=ada@example.org")
    earlier.run("migrate", "mfa", "0001")
    earlier.run("backup", "earlier")
    run("restore", tmp_path / "earlier")
    assert not Player.objects.get(username="ada").authenticator_set.exists()
