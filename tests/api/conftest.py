import pytest

from core.limits import LocalLimit
from players.services import tokens


@pytest.fixture(autouse=True)
def _fresh_request_limit(monkeypatch):
    """It is counted in memory, by ids that the tests' databases give out again."""
    monkeypatch.setattr(tokens, "_REQUESTS", LocalLimit(tokens._REQUESTS.count))
