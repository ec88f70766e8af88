"""A limit on file sizes stands in for a full disk. It needs no rights, and cuts writes short."""

import resource
import subprocess
import sys

import pytest

from tests.processes.forms import Visitor
from tests.processes.site import Site

pytestmark = pytest.mark.processes
ROOM = 200_000
ALICE = "from players.models import Player; Player.objects.create_user('alice', password='secret')"


@pytest.fixture(scope="module")
def site(tmp_path_factory, head_start):
    site = head_start(Site(tmp_path_factory.mktemp("site")))
    site.run("export_words", "en-us")
    site.python(ALICE)
    yield site
    site.stop()


def cramped(site, *arguments, room=ROOM, stdout=subprocess.DEVNULL, unbuffered=""):
    """The one line with which the command fails."""
    done = subprocess.run(
        [*site.program, *arguments],
        env=site.env | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
        cwd=site.folder,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("command", "unbuffered"),
    [("export_words en-us", "1"), ("export_words en-us", ""), ("export_puzzles", "")],
)
def test_an_export_that_does_not_fit_fails_and_leaves_no_part(site, tmp_path, command, unbuffered):
    file, earlier = tmp_path / "export", b"x" * (ROOM - 5)
    file.write_bytes(earlier)
    with file.open("ab") as output:
        line = cramped(site, *command.split(), stdout=output, unbuffered=unbuffered)
    assert "the disk is full" in line
    assert file.read_bytes() == earlier


def test_a_backup_that_does_not_fit_leaves_the_earlier_one(site, tmp_path):
    (tmp_path / "backup").write_text("earlier")
    assert "cannot be written" in cramped(site, "backup", str(tmp_path / "backup"))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_a_command_that_cannot_write_to_the_database_names_the_cause(site):
    assert "the disk is full" in cramped(site, "schedule_puzzles", "--days", "2", room=1)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a running process")
def test_a_site_that_cannot_write_says_so_and_is_still_read(site):
    site.start("--only", "web")
    web = site.children()["web"]
    with Visitor(site.url) as alice, Visitor(site.url) as guest:
        alice.sign_in("alice", "secret")
        usual = web.rlimit(resource.RLIMIT_FSIZE)
        web.rlimit(resource.RLIMIT_FSIZE, (4000, usual[1]))
        report = site.health()
        assert (report["database"], "disk is full" in report["cause"]) == ("cannot write", True)
        pages = ["/", "/wordfeud/", "/wordif/", "/finder/?letters=CAT", "/friends/?name=bob"]
        assert {page: alice.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)
        reply = guest.submit("/accounts/login/", login="alice", password="secret")
        assert (reply.status_code, "disk is full" in reply.text) == (503, True)

        web.rlimit(resource.RLIMIT_FSIZE, usual)
        assert site.health()["database"] == "ok"
        guest.sign_in("alice", "secret")
    assert "Traceback" not in site.output
