import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core import paging
from players.models import Change
from players.services.changes import counters_of
from players.services.groups import create_group, join_group
from players.services.time_zones import change_time_zone
from puzzles.models import AnswerSighting
from puzzles.queries import topics
from tests.puzzles.notation import LOSS, SMALL_WIN, TOKEN_WIN, WIN
from tests.puzzles.playing import MONDAY, at, befriend, day, play, publish


@pytest.fixture(autouse=True)
def puzzle(travel):
    travel(at(0))
    return publish(MONDAY, *map(day, [-3, -2, -1, 1, 2, 3]))


@pytest.fixture
def friend(alice, make_player):
    def make(name, line="", **fields):
        player = make_player(name, **fields)
        befriend(alice, player)
        play(player, line)
        return player

    return make


@pytest.fixture
def page(alice, client_for):
    return lambda **query: client_for(alice).get("/leaderboard/", query)


def table(reply):
    return [(r.player.name, r.rank or r.status, r.totals.points) for r in reply.context["rows"]]


def test_equal_scores_share_a_rank_and_the_rest_are_shown_as_they_are(friend, outsider, page):
    lines = {"bea": TOKEN_WIN, "cy": WIN, "di": WIN, "ed": LOSS, "flo": "FANCY +N"}
    for name, line in lines.items():
        friend(name, line)
    play(outsider, WIN)
    assert table(page()) == [
        ("cy", 1, 1640),
        ("di", 1, 1640),
        ("bea", 3, 1480),
        ("ed", 4, 0),
        ("flo", "playing", 0),
        ("alice", "absent", 0),
    ]


def test_a_friends_words_wait_until_i_know_the_answer(alice, friend, page):
    friend("bea", WIN)
    for line in ("", "LAZY", "FAKE", "play_on"):
        play(alice, line)
        assert "HEFTY" not in page().text
    play(alice, "reveal")
    assert "HEFTY" in page().text


def test_periods_start_on_monday_on_the_first_and_at_the_beginning(alice, page, travel):
    for n in (-2, -1, 0, 1):  # from Saturday 31 October
        travel(at(n))
        play(alice, WIN)
    rows = [page(period=period).context["rows"][0] for period in ("day", "week", "month", "all")]
    assert [row.totals.points for row in rows] == [1640, 3280, 4920, 6560]
    assert (rows[3].totals.trophies, rows[3].totals.gold, rows[3].streak) == (4, 20, 4)


@pytest.mark.parametrize("period", ["day", "week", "month", "all"])
def test_only_ranked_results_up_to_my_date_count(alice, friend, page, puzzle, period):
    friend("east", WIN, time_zone="Pacific/Kiritimati")
    friend("keen", f"{LOSS} play_on {WIN}")
    play(friend("late"), WIN, on=day(-1))
    AnswerSighting.objects.create(puzzle=puzzle, player=alice)
    play(alice, WIN)
    rows = page(period=period).context["rows"]
    assert [(row.player.name, row.totals.points) for row in rows if row.rank] == [("keen", 0)]
    assert next(row.streak for row in rows if row.player == alice) == 1


@pytest.mark.parametrize("query", [{"date": MONDAY}, {"period": "week"}, {"period": "all"}])
def test_an_abandoned_attempt_is_a_loss_with_no_task_run(friend, page, travel, query):
    friend("bea", "FANCY")
    travel(at(2))
    assert table(page(**query))[0] == ("bea", 1, 0)


def test_a_group_has_its_own_table_for_members_only(alice, bob, friend, page):
    friend("bea", WIN)
    group = create_group(bob, "Family")
    assert page(group=group.pk).status_code == 404
    join_group(alice, group)
    play(bob, SMALL_WIN)
    assert table(page(group=group.pk)) == [("bob", 1, 560), ("alice", "absent", 0)]


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ({"date": day(1)}, 422),
        ({"date": "yesterday"}, 422),
        ({"date": "0001-01-01"}, 200),
        ({"period": "year"}, 404),
        ({"group": "9" * 40}, 404),
    ],
)
def test_odd_queries_get_a_plain_answer(page, query, status):
    assert page(**query).status_code == status


@pytest.mark.parametrize("period", ["day", "month"])
def test_every_page_holds_my_row_with_its_true_rank(alice, friend, page, monkeypatch, period):
    monkeypatch.setattr(paging, "ROWS", 2)
    for name, line in {"bea": WIN, "cy": WIN, "di": LOSS, "ed": ""}.items():
        friend(name, line)
    play(alice, SMALL_WIN)

    def shown(number):
        rows = page(period=period, page=number).context["rows"]
        return " ".join(f"{r.rank or ''}{r.player.name}{'*' * r.elsewhere}" for r in rows)

    assert shown(1) == shown(-4) == shown("x") == "1bea 1cy 3alice*"
    assert shown(2) == "3alice 4di"
    assert shown(3) == shown("9" * 40) == "3alice* ed"


def test_the_table_of_ratings_is_paged_too(alice, friend, client_for, monkeypatch):
    monkeypatch.setattr(paging, "ROWS", 1)
    friend("bea")
    friend("cy")
    rows = client_for(alice).get("/leaderboard/wordfeud/", {"page": 3}).context["rows"]
    assert [row.player.name for row in rows] == ["alice", "cy"]


@pytest.mark.parametrize(("most", "hears_strangers"), [(30, False), (1, True)])
def test_an_open_table_is_drawn_again_only_for_its_own_players(
    alice, outsider, friend, page, client_for, monkeypatch, most, hears_strangers
):
    monkeypatch.setattr(topics, "_MOST_FOLLOWED", most)
    bea, asking = friend("bea"), client_for(alice, htmx=True)

    def follows(player, line):
        """Whether the page is woken by that play, and what it then gets."""
        opened = page()
        followed = list(opened.wsgi_request.META["wordsite.followed"])
        before = counters_of(followed)
        play(player, line)
        sent = {name: opened.context[name] for name in ("version", "follows")}
        return counters_of(followed) != before, asking.get("/leaderboard/", sent)

    for player, line, woken, said in [
        (outsider, WIN, hears_strangers, ""),
        (bea, "FANCY", True, "Still playing"),
        (bea, "+N COZY", False, ""),
        (bea, WIN.removeprefix("FANCY +N COZY"), True, "1,640"),
        (alice, LOSS, True, "words appear once"),
        (alice, "reveal", True, "HEFTY"),
    ]:
        was_woken, reply = follows(player, line)
        assert (was_woken, reply.status_code) == (woken, 200 if said else 204)
        assert said in reply.text


def test_a_table_that_gains_a_player_is_loaded_again_to_follow_them(
    alice, friend, page, client_for
):
    sent = {name: page().context[name] for name in ("version", "follows")}
    friend("bea")
    assert client_for(alice, htmx=True).get("/leaderboard/", sent)["HX-Refresh"] == "true"


def test_a_finish_writes_two_rows_however_many_friends_there_are(alice, friend):
    for name in ("bea", "cy", "di"):
        friend(name)
    play(alice, WIN.removesuffix("+H"))
    before = Change.objects.count()
    play(alice, "+H")
    assert Change.objects.count() == before + 2


def test_query_counts_stay_the_same_as_friends_and_history_grow(alice, friend, client_for, travel):
    paths = ["/wordif/", "/wordif/statistics/", "/leaderboard/"]
    paths += [f"/leaderboard/?period={period}" for period in ("week", "month", "all")]
    client = client_for(alice)

    def queries(path):
        client.get(path)  # The first request of a day renews the session.
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        return len(captured)

    friend("bea", WIN)
    play(alice, WIN)
    few = [queries(path) for path in paths]
    for n in (1, 2, 3):
        travel(at(n))
        play(alice, WIN)
        friend(f"winner{n}", WIN)
        change_time_zone(friend(f"mover{n}", "FANCY"), "Asia/Tokyo")
    assert [queries(path) for path in paths] == few
