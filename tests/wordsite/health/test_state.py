from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from competitions.models import Competition, Season
from games.models import ClockState, Game, Review
from games.rules.turns import Pass, Resign
from players.models import Heartbeat, Notice, Player
from players.services import sending
from tests.commands import run
from tests.games.tables import move, new_game
from tests.puzzles.notation import WIN
from tests.puzzles.playing import at, day, play, publish
from tests.wordsite.health.conftest import beat
from tests.wordsite.test_troubles import failing
from wordsite.backups.keeping import save_before_upgrade
from wordsite.backups.saving import last_saved, save
from wordsite.health import activity
from wordsite.health.chart import day_chart
from wordsite.health.findings import Level, findings_in
from wordsite.health.state import read_state
from wordsite.tasks import count_activity

PAGE = "/admin/health/"


def ago(**span):
    return timezone.now() - timedelta(**span)


def amiss():
    return [(one.topic, one.level) for one in findings_in(read_state(timezone.now()))]


def test_the_verdict_follows_the_worst_finding(well, free_disk, make_player, client_for):
    staff = client_for(make_player("moderator", is_staff=True))
    assert PAGE in staff.get("/admin/").text
    assert "All is well" in staff.get(PAGE).text

    free_disk.free = 500 * 2**20
    assert "needs attention" in staff.get(PAGE).text

    Heartbeat.objects.filter(part="slow").update(at=ago(minutes=6))
    assert amiss() == [("workers", Level.FAULT), ("disk", Level.WARNING)]
    page = staff.get(PAGE).text
    assert "Something is broken" in page
    assert "The <code>slow</code> worker has finished nothing" in page

    Heartbeat.objects.all().delete()
    free_disk.free = 2**10
    on_this_disk = ["database"] if connection.vendor == "sqlite" else []
    assert amiss() == [(topic, Level.FAULT) for topic in (*on_this_disk, "disk", "workers")]
    assert "<code>beat</code>" in staff.get(PAGE).text
    assert not Heartbeat.objects.exists()  # A reading must not hide an outage.


def test_each_queue_has_its_due_work_and_the_age_of_the_oldest(db, alice, bob):
    overdue, thinking, ended, _in_time = (new_game(alice, bob) for _ in range(4))
    Game.objects.filter(pk=overdue.pk).update(deadline=ago(minutes=7))
    Game.objects.filter(pk=thinking.pk).update(
        deadline=None, clock_state=ClockState.BOT, moved_at=ago(minutes=1)
    )
    Game.objects.filter(pk=ended.pk).update(deadline=ago(days=1), ended_at=ago(days=1))
    Review.objects.create(game=ended, total=3, overdue_at=ago(minutes=20))
    Notice.objects.all().delete()
    for key, minutes in enumerate([11, 2, -5]):
        Notice.objects.create(player=alice, kind="turn", key=key, due_at=ago(minutes=minutes))
    league = Competition.objects.create(name="League", kind="league", dictionary_id="en-us")
    usual = {"edition": ended.edition, "random_board": False, "credited_to": ago()}
    for number, (stage, ends) in enumerate([("closing", 40), ("starting", -99), ("running", -99)]):
        moments = {"started_at": ago(minutes=3), "ends_at": ago(minutes=ends)}
        Season.objects.create(competition=league, number=number, stage=stage, **usual, **moments)
    beat()

    state = read_state(timezone.now())
    dated = {it.name: (it.waiting, it.oldest.seconds // 60) for it in state.queues if it.oldest}
    assert dated == {
        "overdue_games": (1, 7),
        "seasons": (2, 40),
        "notices": (2, 11),
        "bot_turns": (1, 1),
        "reviews": (1, 20),
    }
    assert [one.text for one in findings_in(state) if one.topic == "queues"] == [
        "Games out of time: the oldest has waited 7 minutes.",
        "Seasons and rounds to start or close: the oldest has waited 40 minutes.",
        "Notices to send: the oldest has waited 11 minutes.",
    ]


def test_failing_mail_is_a_fault_until_a_message_goes(db, travel):
    for _ in range(3):
        assert ("mail", Level.FAULT) not in amiss()
        sending.note_failure("mail")
        travel(timedelta(hours=10))
    assert ("mail", Level.FAULT) in amiss()
    sending.note_success("mail")
    assert sending.failures("mail", timezone.now()) == sending.Failures(in_a_day=2, in_a_row=0)


@pytest.mark.parametrize(
    "road",
    [
        lambda folder: run("backup", folder / "file"),
        lambda folder: run("nightly_backup", folder),
        save_before_upgrade,
    ],
)
def test_a_backup_by_any_road_counts_for_two_days(transactional_db, tmp_path, travel, road):
    assert ("backup", Level.WARNING) in amiss()
    road(tmp_path)
    assert ("backup", Level.WARNING) not in amiss()
    travel(timedelta(hours=49))
    assert ("backup", Level.WARNING) in amiss()


def test_a_database_that_takes_no_writes_is_still_backed_up(transactional_db, tmp_path):
    with failing("INSERT|UPDATE"):
        assert save(tmp_path / "backup")
    assert last_saved() is None


def test_days_count_each_player_once_whether_kept_or_not(db, travel, make_player):
    Player.objects.filter(bot_level=None).delete()
    travel(at(0, hour=23, minute=58))
    ada, ben, cy = (make_player(name) for name in ("ada", "ben", "cyd"))
    publish(day(0), day(1))
    game = new_game(ada, ben)
    move(game, Pass())
    play(ada, WIN)
    play(cy, WIN)
    travel(at(1, hour=0, minute=1))
    Player.objects.filter(pk=cy.pk).update(bot_level=1)
    move(new_game(cy, ada), Pass())
    move(game, Pass())
    move(game, Resign())

    counted = activity.by_day(timezone.now())
    assert len(counted) == 30
    assert {key: it for key, it in counted.items() if any(it)} == {
        day(0): activity.Day(players=2, newcomers=2, games=1, attempts=2),
        day(1): activity.Day(players=1, newcomers=0, games=1, attempts=0),
    }
    count_activity()
    assert activity.by_day(timezone.now()) == counted
    Game.objects.update(started_at=at(-40))
    assert [it.games for it in activity.by_day(timezone.now()).values()][-2:] == [1, 0]


def test_bars_are_in_proportion_and_a_small_count_still_shows():
    chart = day_chart("Games", {day(n): count for n, count in enumerate([0, 1, 500, 1000])})
    assert [bar.height for bar in chart.bars] == [0, 1, 50, 100]
    assert [count for count, _y in chart.levels] == [0, 500, 1000]


def test_the_page_names_nobody_and_asks_nothing_for_each_row(alice, bob, make_player, client_for):
    staff = client_for(make_player("moderator", is_staff=True))

    def visit():
        with CaptureQueriesContext(connection) as queries:
            return staff.get(PAGE).text, len(queries)

    visit()
    _page, few = visit()
    for _ in range(3):
        move(new_game(alice, bob), Pass())
    page, many = visit()
    assert many == few
    assert "alice" not in page
    assert client_for(alice).get(PAGE).status_code == 302
