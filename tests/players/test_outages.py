from datetime import UTC, datetime, timedelta

import pytest

from players.models import Outage
from players.services import outages

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


@pytest.mark.database
@pytest.mark.parametrize(
    ("seconds", "live", "others"), [(30, 0, 0), (31, 1, 0), (599, 1, 0), (600, 1, 1)]
)
def test_short_outage_counts_for_live_clocks_only(db, seconds, live, others):
    outages.note_site_is_up(NOON)
    outages.note_site_is_up(NOON + timedelta(seconds=seconds))
    assert len(Outage.every.since(NOON)) == live
    assert len(Outage.objects.since(NOON)) == Outage.objects.count() == others
