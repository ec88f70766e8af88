import gzip
import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.core.management import CommandError
from django.db import connection

from competitions.models import Competition
from games.models import Game
from players.models import Player
from tests.commands import run
from tests.games.tables import new_game, play_out
from tests.processes.site import Site
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph
from words.services.revising import install_list
from wordsite.backups import lock
from wordsite.management.sample_data import add_demo

pytestmark = [pytest.mark.processes, pytest.mark.django_db(transaction=True), pytest.mark.database]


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

    Competition.objects.all().delete()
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


def edited(change):
    return lambda data: gzip.compress(change(gzip.decompress(data)), 1)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: b"date,answer,grid\n", "not a Wordsite backup"),
        (lambda data: data[:-200], "damaged"),
        (edited(lambda text: text.removesuffix(b'{"end":true}\n')), "cut short"),
        (edited(lambda text: text + b"[1]\n"), "damaged"),
        (edited(lambda text: text.replace(b'"alice",', b"", 1)), "bad rows of players.Player"),
        (edited(lambda text: text.replace(b'"games.Move"', b'"games.Mood"')), "games.Mood"),
        (edited(lambda text: re.sub(rb'{"model":"games.Move".*\n', b"", text)), "lacks the table"),
        (lambda data: gzip.compress(b'{"wordsite_backup":1}'), "damaged"),
        (lambda data: gzip.compress(b'{"wordsite_backup":2}'), "later release"),
        (
            lambda data: gzip.compress(b'{"wordsite_backup":1,"migrations":[["games","9999"]]}'),
            "later release",
        ),
    ],
)
def test_a_bad_file_is_named_before_any_lock(backup, make_player, monkeypatch, harm, cause):
    monkeypatch.delattr(lock, "restoring")
    backup.write_bytes(harm(backup.read_bytes()))
    make_player("newcomer")
    with pytest.raises(CommandError, match=cause):
        run("restore", backup, "--replace")
    assert Player.objects.named("newcomer")


def test_rows_that_do_not_fit_together_change_nothing(backup, make_player):
    orphan = edited(lambda text: re.sub(rb'\[\d+,"md5\$.*\n', b"", text))
    backup.write_bytes(orphan(backup.read_bytes()))
    newcomer = make_player("newcomer")
    with pytest.raises(CommandError, match="damaged"):
        run("restore", backup, "--replace")
    assert Player.objects.named("newcomer").pk == newcomer.pk < make_player("another").pk


def test_a_restore_gives_no_players_number_to_another(backup, make_player):
    """A stream's token and an unsubscribe link name their player by number."""
    lost = make_player("lost")
    run("restore", backup, "--replace")
    assert make_player("newcomer").pk > lost.pk


def test_a_backup_from_before_a_migration_is_migrated(tmp_path, head_start):
    earlier = head_start(Site(tmp_path))
    earlier.run("createsuperuser", "--noinput", "--username=ada", "--email=ada@example.org")
    earlier.run("migrate", "mfa", "0001")
    earlier.run("backup", "earlier")
    run("restore", tmp_path / "earlier")
    assert not Player.objects.get(username="ada").authenticator_set.exists()
