import httpx
import pytest

from benchmarks.memory import EXPERT_TO_MOVE, MOVES_MADE
from tests.processes.site import wait_for

pytestmark = pytest.mark.processes


def has_numba(process):
    return any("llvmlite" in region.path for region in process.memory_maps())


def test_only_the_slow_worker_thinks_and_the_sweep_never_waits_for_it(site):
    site.start()
    first_sweep = wait_for(lambda: site.health()["last_sweep"], "the first sweep")

    children = site.children()
    children["slow"].suspend()  # As if it were lost in thought.
    try:
        site.python(EXPERT_TO_MOVE)
        children["beat"].kill()  # Its replacement sends every sweep at once.
        wait_for(lambda: site.health()["last_sweep"] != first_sweep, "another sweep")
        assert site.python(MOVES_MADE) == 0
    finally:
        children["slow"].resume()
    wait_for(lambda: site.python(MOVES_MADE), "the bot's move")

    found = httpx.get(f"{site.url}/finder/?letters=QUIZ", timeout=60, trust_env=False)
    assert "QUIZ</b>" in found.text
    assert [role for role, child in site.children().items() if has_numba(child)] == ["slow"]


def test_a_worker_gives_back_its_memory_once_its_work_is_done(site):
    site.start("--only", "sweeps", "beat")
    first = site.children()["sweeps"]  # It grows by making two weeks of puzzles.
    wait_for(lambda: site.processes("sweeps") not in ([], [first]), "a fresh worker")
    assert "ended with status" not in site.output
