import pytest
from django.utils import timezone


@pytest.fixture(autouse=True)
def _clock_stands_still(time_machine):
    """A maker counts as gone within seconds, which a busy machine can take over one test."""
    time_machine.move_to(timezone.now(), tick=False)
