"""What follows a game: the share text, the standing, the review and the statistics."""

import pytest
from django.utils import timezone

from puzzles.aftermath import aftermath_of
from puzzles.visitors import Visitor
from tests.puzzles.notation import ANSWER, LOSS, SMALL_WIN, TOKEN_WIN, WIN
from tests.puzzles.playing import MONDAY, at, day, play, publish, url_of
from words.models import BlockedWord


@pytest.fixture(autouse=True)
def _puzzles(travel):
    travel(at(0))
    publish(*map(day, range(-3, 6)))


def after(player, line="", on=MONDAY):
    return aftermath_of(Visitor(player), play(player, line, on), timezone.now(), "https://link")


def test_the_share_text_has_the_medals_and_no_letters(alice):
    assert after(alice, "AN +N HOSE +O CRY +R FIT +T HAZY +H").share_text.splitlines() == [
        "Wordif, 2 Nov 2026",
        "🏆 1,000 points",
        "🦆🥉🥉🥉🥇",
        "https://link",
    ]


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
