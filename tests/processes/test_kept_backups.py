"""The backups that are made unasked: before an upgrade, and each night."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError

from tests.commands import run
from tests.processes.test_backup import contents
from wordsite.backups import archive, keeping
from wordsite.management.commands import nightly_backup

pytestmark = pytest.mark.processes


def test_serve_migrates_only_once_it_has_saved_the_data_as_it_was(site):
    site.run("migrate")
    site.run("createsuperuser", "--noinput", "--username=ada", "--email=ada@example.org")
    site.run("migrate", "mfa", "0001")
    site.run("backup", "before")
    folder = site.folder / "data" / "backups"
    folder.write_text("in the way")
    refused = site.run("serve", "--only", "beat", check=False)
    assert (refused.returncode, "Nothing was migrated" in refused.stderr) == (1, True)

    folder.unlink()
    for _start in range(2):
        site.start("--only", "beat")
        site.stop()
    [saved] = folder.iterdir()
    assert archive.migrations_of(saved) == archive.migrations_of(site.folder / "before")
    assert contents(saved) == contents(site.folder / "before")
    site.run("migrate", "--check")


@pytest.mark.django_db(transaction=True)
def test_a_second_try_at_an_upgrade_keeps_the_first_backup(tmp_path, make_player):
    first = keeping.save_before_upgrade(tmp_path)
    assert keeping.save_before_upgrade(tmp_path) == first
    make_player("zebedee")
    second = keeping.save_before_upgrade(tmp_path)
    assert sorted(tmp_path.iterdir()) == [first, second]
    assert ["zebedee" in str(contents(file)) for file in (first, second)] == [False, True]


@pytest.mark.django_db(transaction=True)
def test_nightly_backups_replace_none_and_remove_only_their_own_old_ones(
    tmp_path, time_machine, monkeypatch
):
    def nights():
        return [file.name[8:21] for file in sorted(tmp_path.glob("nightly-2*"))]

    def sleep(_seconds):
        if not (hours := waits and waits.pop(0)):
            raise KeyboardInterrupt
        time_machine.shift(timedelta(hours=hours))

    others = [tmp_path / "nightly-notes.jsonl.gz", tmp_path / "Mon.jsonl.gz"]
    for file in others:
        file.touch()
    time_machine.move_to(datetime(2030, 1, 1, 12, tzinfo=UTC), tick=False)
    waits = [15, 1, 1, 23]
    monkeypatch.setattr(nightly_backup, "sleep", sleep)
    with pytest.raises(KeyboardInterrupt):
        run("nightly_backup", tmp_path, "--days=2", "--repeat")
    assert nights() == ["20300102T0400", "20300103T0400"]

    time_machine.shift(timedelta(hours=1))
    run("nightly_backup", tmp_path, "--days=2")
    assert nights() == ["20300102T0400", "20300103T0400", "20300103T0500"]
    assert all(file.exists() for file in others)
    with pytest.raises(CommandError, match="--days"):
        run("nightly_backup", tmp_path, "--days=0")
