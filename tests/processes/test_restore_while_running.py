import subprocess

import pytest

from tests.processes.forms import Visitor
from tests.processes.site import wait_for

pytestmark = [pytest.mark.processes, pytest.mark.database]

PLAYER = "from players.models import Player; Player.objects.create_user('{}', password='secret')"
# A real restore, which stands still once it has emptied the tables.
STUCK_RESTORE = """
import sys
from django.core.management import call_command
from wordsite.backups import restoring

def stand_still(*arguments):
    print("loading", flush=True)
    sys.stdin.read()

restoring._insert = stand_still
call_command("restore", "backup", "--replace")
"""


def test_pages_wait_for_a_restore_and_return_whether_it_is_killed_or_ends(site):
    site.start("--only", "web", "--web-processes", "2")
    site.python(PLAYER.format("alice"))
    with Visitor(site.url) as alice:
        alice.sign_in("alice", "secret")
        site.run("backup", "backup")
        site.python(PLAYER.format("bob"))
        with subprocess.Popen(
            [*site.program, "shell", "--verbosity=0", "--command", STUCK_RESTORE],
            env=site.env,
            cwd=site.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as restore:
            try:
                assert restore.stdout.readline() == b"loading\n"
                for reply in [
                    alice.get("/wordfeud/"),
                    alice.submit("/accounts/login/", login="alice", password="secret"),
                ]:
                    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
                    assert "being restored" in reply.text
                assert site.health()["database"] == "restoring"
                assert alice.get("/static/css/core/base.css").status_code == 200
            finally:
                restore.kill()
        wait_for(lambda: alice.get("/players/bob/").status_code == 200, "the data as it was")

        site.run("restore", "backup", "--replace")
        assert alice.get("/players/bob/").status_code == 404
        assert alice.get("/settings/").status_code == 200
    assert "Traceback" not in site.output
