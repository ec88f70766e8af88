import pytest

from benchmarks.postgres import running_postgres
from tests.processes.forms import Visitor
from tests.processes.site import Site, wait_for

pytestmark = [pytest.mark.processes, pytest.mark.postgres, pytest.mark.database]

ALICE = "from players.models import Player; Player.objects.create_user('alice', password='secret')"
SWEEP = "from wordsite.tasks import sweep; sweep.delay()"
BUMP = """
from players.services.changes import bump
from players.models import Player
bump(Player.objects.named("alice").pk)
"""


def test_pages_streams_and_workers_are_back_as_soon_as_postgres_is(tmp_path, request):
    with running_postgres() as postgres:
        site = Site(tmp_path, {"DATABASE_URL": postgres.url()})
        request.addfinalizer(site.stop)
        site.start("--only", "web", "sweeps")
        site.python(ALICE)
        with Visitor(site.url) as alice:
            alice.sign_in("alice", "secret")
            with alice.stream("GET", alice.get("/live/").json()["stream"]) as events:
                counters = (line for line in events.iter_lines() if line.startswith("data:"))
                before = next(counters)
                postgres.crash()
                try:
                    reply = alice.get("/wordfeud/")
                    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
                    assert "cannot reach its database" in reply.text
                    assert site.health()["database"] == "unreachable"
                    site.python(SWEEP)
                    wait_for(lambda: "sweep waits" in site.output, "the worker")
                finally:
                    postgres.start()
                assert alice.get("/wordfeud/").status_code == 200
                wait_for(lambda: site.health()["last_sweep"], "the sweep that was sent meanwhile")

                # This time, no thread learns that its connection is dead until it is used.
                postgres.crash()
                postgres.start()
                assert {alice.get("/wordfeud/").status_code for _ in range(10)} == {200}
                site.python(BUMP)
                assert any(counter != before for counter in counters)
        site.stop()
    assert "Traceback" not in site.output
