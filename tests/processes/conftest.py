import pytest

from tests.processes.site import scratch_site


@pytest.fixture
def new_site(tmp_path):
    with scratch_site(tmp_path) as site:
        yield site


@pytest.fixture
def site(new_site, head_start):
    return head_start(new_site)
