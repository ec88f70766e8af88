"""What follows a game: the share text, the standing, the review and the statistics."""

import re
from importlib import import_module

import pytest
from django.db import connection
from django.utils import timezone
from django.utils.html import strip_tags

from players.services.groups import create_group, join_group, remove_member
from puzzles.display.ending import ending_of
from puzzles.display.statistics import Statistics, Totals
from puzzles.models import AnswerSighting, Puzzle, Tally
from puzzles.queries.visitors import Visitor
from puzzles.rules.languages import ENGLISH
from puzzles.services.attempts import sweep_overdue
from puzzles.services.tallies import recount
from tests.conftest import PASSWORD
from tests.puzzles.notation import ANSWER, LOSS, SMALL_WIN, TOKEN_WIN, WIN
from tests.puzzles.playing import MONDAY, at, day, play, post, publish, url_of
from words.models import BlockedWord
from wordsite.personal_data.deletion import delete_account


@pytest.fixture(autouse=True)
def _puzzles(travel):
    travel(at(0))
    publish(*map(day, range(-3, 6)))


def after(player, line="", on=MONDAY):
    return ending_of(Visitor(player), play(player, line, on), timezone.now(), "https://link")


def test_the_share_text_has_the_medals_and_no_letters(alice):
    assert after(alice, "AN +N HOSE +O CRY +R FIT +T HAZY +H").share_text.splitlines() == [
        "Wordif, 2 Nov 2026",
        "🏆 1,000 points",
        "🦆🥉🥉🥉🥇",
        "🔥 1 day in a row",
        "https://link",
    ]


def test_the_share_text_marks_a_miss_and_has_the_streak_of_its_date(alice, travel):
    play(alice, WIN)
    travel(at(1))
    assert after(alice, TOKEN_WIN, day(1)).share_text.splitlines()[2:4] == [
        "🥇❌🥇🥇🥇",
        "🔥 2 days in a row",
    ]
    assert "🔥 1 day" in after(alice).share_text
    assert "🔥" not in after(alice, WIN, day(-1)).share_text


def test_only_a_member_is_offered_a_groups_link_at_the_public_address(
    alice, bob, client_for, settings
):
    settings.PUBLIC_URL = "https://words.example"
    group = create_group(bob, "Family")
    join_group(alice, group)
    play(alice, WIN)
    page = client_for(alice).get("/wordif/")
    assert page.context["ending"].share_text.endswith("https://words.example/wordif/")
    assert f"Family: https://words.example/groups/join/{group.token}/" in page.text
    remove_member(bob, group, alice)
    assert "/groups/join/" not in client_for(alice).get("/wordif/").text


@pytest.mark.parametrize("ending", ["reveal", "play_on CRAZY +R HEFTY +T HAZY +H"])
def test_the_share_text_of_a_loss_has_no_medals(alice, ending):
    assert after(alice, f"FANCY +N COZY +O {LOSS} {ending}").share_text.splitlines() == [
        "Wordif, 2 Nov 2026",
        "It got away from me.",
        "🟨🟨❌❌",
        "https://link",
    ]


@pytest.mark.parametrize(
    ("line", "on", "said"),
    [
        (TOKEN_WIN, MONDAY, "HEFTY .* The token on H Right: it placed the letter, and made up"),
        ("LAZY ?N COZY +O CRAZY +R HEFTY +T HAZY +H", MONDAY, "LAZY .* The token on N .* COZY 270"),
        (TOKEN_WIN, day(-9), "The token on H .* cost of your 200 Bonus Points"),
        ("LAZY ?K reveal", MONDAY, r"on K Wrong.* Still needed: H, N, O, R, T\. The best"),
        ("AN +N LAZY HOSE +O ?K reveal", MONDAY, r"needed: H, R, T\. Outlined.* guess: H\."),
    ],
)
def test_the_review_has_the_token_where_it_was_used(alice, client_for, line, on, said):
    publish(day(-9))
    play(alice, line, on)
    review = client_for(alice).get(url_of(on)).text.partition('class="wordif-review"')[2]
    assert re.search(said, " ".join(strip_tags(review).split()))


def test_a_half_is_rounded_up():
    statistics = Statistics(Totals(played=8, wins=5, points=5940), best=1640)
    assert (statistics.average, statistics.percent_won) == (743, 63)


@pytest.mark.parametrize(
    ("line", "button"),
    [
        ("FANCY", "Continue today’s puzzle"),
        (LOSS, "Play on or reveal the word"),
        (f"{LOSS} play_on FANCY", "Play on or reveal the word"),
        (f"{LOSS} reveal", "See my result"),
    ],
)
def test_the_front_page_offers_to_continue_only_what_can_be_won(alice, client_for, line, button):
    play(alice, line)
    page = client_for(alice).get("/").text
    assert button in page
    assert ("Not this time" in page) is ("Continue" not in page) is (LOSS in line)


def test_nothing_follows_a_loss_until_the_answer_is_known(alice, client_for):
    with pytest.raises(ValueError, match="still hidden"):
        after(alice, LOSS)
    assert "best possible" not in client_for(alice).get("/wordif/").text
    play(alice, "reveal")
    page = client_for(alice).get("/wordif/").text
    assert "best possible" in page
    assert "compass" in page or "northern" in page  # the answer's definition


def test_the_standing_counts_finished_attempts_and_shares_ties(make_player, alice):
    for n, line in enumerate([WIN, TOKEN_WIN, SMALL_WIN, LOSS, "FANCY"]):
        play(make_player(f"player{n}"), line)
    standing = after(alice, TOKEN_WIN).standing
    assert (standing.rank, standing.players, standing.ranked) == (2, 5, True)


def test_the_tallies_follow_every_way_in_which_a_ranked_attempt_comes_or_goes(
    make_player, alice, bob, client, travel
):
    def tallies():
        return dict(Tally.objects.filter(players__gt=0).values_list("score", "players"))

    editor, leaver = make_player("editor"), make_player("leaver")
    AnswerSighting.objects.create(puzzle=Puzzle.objects.get(date=MONDAY), player=editor)
    for player, line in {editor: WIN, leaver: WIN, bob: f"{LOSS} play_on {WIN}"}.items():
        play(player, line)
    play(bob, WIN, on=day(-1))
    play(make_player("idler"), "FANCY")
    for name in ("alice", "bob"):  # Bob's becomes a spare.
        client.logout()
        post(client, TOKEN_WIN)
        client.post("/accounts/login/", {"login": name, "password": PASSWORD})
    assert tallies() == {1640: 1, 1480: 1, 0: 1}
    delete_account(leaver)
    travel(at(2))
    sweep_overdue(timezone.now())
    assert tallies() == {1480: 1, 0: 2}

    recount(ENGLISH)
    assert tallies() == {1480: 1, 0: 2}
    Tally.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute(import_module("puzzles.migrations.0006_tallies")._COUNT)
    assert tallies() == {1480: 1, 0: 2}


def test_the_review_offers_a_better_word_for_the_same_letter(alice):
    review = after(alice, SMALL_WIN).review
    assert len(review.turns) == 5
    for turn, letter in zip(review.turns, ANSWER, strict=True):
        assert letter in turn.better.text
        assert turn.better.points > turn.played.points
    assert review.best_score >= 1640


def test_the_best_line_waits_until_the_date_has_ended_everywhere(alice, travel):
    play(alice, SMALL_WIN)
    travel(at(1, 11, 59))
    assert after(alice).review.best_line == []
    travel(at(1, 12, 0))
    review = after(alice).review
    assert sorted(turn.letter for turn in review.best_line if turn.letter) == sorted(ANSWER)
    assert (
        sum(turn.word.points for turn in review.best_line if turn.word) >= review.best_score - 250
    )


def test_a_blocked_word_in_the_best_line_is_not_printed(alice, client_for):
    word = after(alice, SMALL_WIN, day(-3)).review.best_line[0].word.text
    BlockedWord.objects.create(word=word)
    assert word not in client_for(alice).get(url_of(day(-3))).text


def test_statistics_leave_out_archive_play_and_the_medals_of_a_loss(alice, client_for, travel):
    for n, line in enumerate([WIN, f"{LOSS} play_on {WIN}", SMALL_WIN, "FANCY"]):
        travel(at(n))
        play(alice, line)
    play(alice, WIN, on=day(-1))
    travel(at(5))
    context = client_for(alice).get("/wordif/statistics/").context
    statistics, totals = context["statistics"], context["statistics"].totals
    assert (totals.played, totals.wins, totals.trophies) == (4, 2, 1)
    assert (statistics.average, statistics.best) == (550, 1640)
    assert [count for _medal, count in totals.medals] == [5, 0, 0, 5]
    assert [bar.score for bar in context["chart"].bars] == [1640, 0, 560, 0]

    days = {cell.date: cell for week in context["month"].weeks for cell in week if cell}
    assert [days[day(n)].result for n in range(5)] == ["won", "lost", "won", "lost", ""]
    assert days[day(-1)].archive
    assert [when for when, cell in days.items() if cell.can_open] == [day(n) for n in range(-1, 6)]


@pytest.mark.parametrize(
    ("month", "status"), [("2026-10", 200), ("0001-01", 200), ("9999-12", 200), ("x", 404)]
)
def test_any_month_gets_an_answer(alice, client_for, month, status):
    assert client_for(alice).get("/wordif/statistics/", {"month": month}).status_code == status
