import pytest

from tests.processes.site import scratch_site


@pytest.fixture
def site(tmp_path):
    with scratch_site(tmp_path) as site:
        yield site
