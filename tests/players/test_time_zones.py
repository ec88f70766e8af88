from datetime import UTC, date, datetime

import pytest
from django.utils import timezone

from players.services.time_zones import change_time_zone


def test_moving_west_never_takes_the_date_backwards(make_player, travel):
    player = make_player("kiri", time_zone="Pacific/Kiritimati")
    travel(datetime(2027, 3, 1, 10, 30, tzinfo=UTC))
    change_time_zone(player, "Pacific/Pago_Pago")
    assert player.today(timezone.now()) == date(2027, 3, 2)
    assert player.today(datetime(2027, 3, 3, 11, tzinfo=UTC)) == date(2027, 3, 3)
    assert player.zone_changes.get().skipped_dates == []


def test_moving_east_records_the_dates_cut_short_or_jumped(make_player, travel):
    player = make_player("pago", time_zone="Pacific/Pago_Pago")
    travel(datetime(2027, 3, 1, 10, 30, tzinfo=UTC))
    change_time_zone(player, "Pacific/Kiritimati")
    assert player.zone_changes.get().skipped_dates == [date(2027, 2, 28), date(2027, 3, 1)]


@pytest.mark.parametrize(
    ("stored", "cookie", "kept"),
    [
        ("", "Asia%2FTokyo", "Asia/Tokyo"),
        ("", "Asia/Calcutta", "Asia/Calcutta"),
        ("", "../../etc/passwd", ""),
        ("Europe/Oslo", "Asia/Tokyo", "Europe/Oslo"),
    ],
)
def test_the_browser_sets_only_a_missing_zone(make_player, client_for, stored, cookie, kept):
    player = make_player("ada", time_zone=stored)
    client = client_for(player)
    client.cookies["tz"] = cookie
    client.get("/")
    player.refresh_from_db()
    assert player.time_zone == kept


def test_an_unknown_zone_is_refused(alice, client_for):
    reply = client_for(alice).post("/settings/", {"time_zone": "Mars/Olympus"})
    assert "Mars/Olympus is not one of the available choices" in reply.text
