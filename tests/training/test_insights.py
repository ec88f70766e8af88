from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games.engine.choices import Analysis, Choice
from games.engine.levels import Level
from games.models import Review
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS
from games.rules.turns import Resign, deal
from games.services import reviews
from games.services.bots import bot_player
from tests.games.reviewed import missed_bingo_game, reviewed
from tests.games.tables import across, move, new_game, with_racks, won_by
from tests.games.test_review import text_of
from training.display.insight_chart import loss_chart
from training.models import Insight, Mistake
from training.queries.insights import recent_loss
from training.rules.insights import MissedWord, Phase, still_missed, tally
from training.services import insights
from training.tasks import read_reviews
from wordsite.personal_data.deletion import delete_account


@pytest.fixture
def page(client_for):
    return lambda player: text_of(client_for(player).get(reverse("training:insights")))


@pytest.fixture
def unheard(monkeypatch):
    """Loses the signal that a review is complete."""
    monkeypatch.setattr(reviews.completed, "send_robust", lambda *args, **kwargs: None)


def note(player, other, days_ago, **sums):
    game, ended = new_game(player, other), timezone.now() - timedelta(days_ago)
    zeros = {f"{phase}_{it}": 0 for phase in Phase for it in ("turns", "lost")}
    fields = zeros | {"opening_turns": 3, "bingos_found": 0, "bingos_missed": 0} | sums
    return Insight.objects.create(
        player=player, game=game, reviewed_at=ended, ended_at=ended, language="en", **fields
    )


def test_a_completed_review_reaches_the_persons_insights_and_mistakes(alice, page):
    review = reviewed(missed_bingo_game(alice, bot_player(Level.STRONG)))
    lost = sum(it.taken.cost for it in review.analyses[::2])

    assert [(it.player, it.opening_lost) for it in Insight.objects.all()] == [(alice, lost)]
    assert Mistake.objects.filter(player=alice, step=0).exists()
    assert f"Points lost a turn{lost / 2:.1f}" in page(alice)
    assert recent_loss(alice) == lost / 2


def test_the_sweep_reads_each_review_once_and_a_remade_one_again(alice, bob, unheard, travel):
    game = won_by(alice, bob)
    reviewed(game)
    assert not Insight.objects.exists()

    read_reviews()
    Insight.objects.update(opening_lost=9999)
    read_reviews()
    assert [it.opening_lost for it in Insight.objects.all()] == [9999, 9999]

    travel(timedelta(minutes=10))
    Review.objects.all().delete()
    reviewed(game)
    read_reviews()
    assert [it.opening_lost < 9999 for it in Insight.objects.all()] == [True, True]


def test_a_review_that_cannot_be_read_holds_up_no_other(alice, bob, unheard, monkeypatch):
    monkeypatch.setattr(insights, "_AT_ONCE", 3)
    broken, sound = (reviewed(won_by(alice, bob)) for _ in range(2))
    Review.objects.filter(pk=broken.pk).update(turns=[[{}]])

    for _ in range(2):
        read_reviews()

    assert [it.game_id for it in Insight.objects.all()] == [sound.pk] * 2


def test_a_deleted_account_keeps_no_insights_and_gets_no_new_ones(alice, bob):
    reviewed(won_by(alice, bob))
    delete_account(alice)

    read_reviews()

    assert [it.player for it in Insight.objects.all()] == [bob]


def test_turns_are_summed_by_phase_with_their_bingos_and_short_words():
    start = deal(TILE_SETS["en"], STANDARD, bytes(32))
    late = with_racks(start, start.racks, bag_size=7)
    bingo, qi = Choice(across(7, 7, "RETAINS"), 60, ()), Choice(across(7, 7, "QI"), 22, ())

    def at(cost):
        return Choice(across(7, 7, "AT"), 4, (), cost)

    turns = [
        (start, Analysis(bingo, (bingo,))),
        (start, Analysis(at(40), (bingo,))),
        *[(start, Analysis(at(1), (qi,)))] * 5,
        (late, Analysis(at(18), (qi,))),
    ]
    sums = tally(turns, seat=0)

    assert (list(sums.turns.values()), list(sums.lost.values())) == ([6, 1, 1], [44, 1, 18])
    assert (sums.bingos_found, sums.bingos_missed) == (1, 1)
    assert (sums.missed_words, sums.played_words) == ([("QI", 8)], {"AT"})
    assert not any(tally(turns, seat=1).turns.values())


def test_a_word_is_listed_from_its_second_miss_until_it_is_played():
    games = [
        (9, [("QI", 3), ("ZA", 5), ("QI", 7)], []),
        (8, [("XI", 1), ("JO", 3)], ["ZA"]),
        (7, [("ZA", 1), ("JO", 5), ("QI", 9)], []),
    ]

    assert still_missed(games) == [MissedWord("QI", 3, 9, 7), MissedWord("JO", 2, 8, 3)]


def test_the_page_sums_only_the_viewers_games_in_the_same_few_queries(alice, bob, page):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page(alice)
        return len(made)

    note(alice, bob, 30, opening_lost=60, end_turns=1, end_lost=50, bingos_missed=3)
    note(bob, alice, 1, opening_lost=999, bingos_found=9)
    page(alice)
    few = queries()
    for days_ago in range(10):
        note(alice, bob, days_ago, opening_lost=6, bingos_found=1, missed_words=[["QI", 1]])

    text = page(alice)
    assert "Points lost a turn5.0" in text
    assert "In your last 10 games2.0" in text
    assert "You found 10 of the 13 on offer" in text
    assert "End Most to gain 50.0" in text
    assert "QI 10 times" in text
    assert queries() == few


def test_a_player_without_a_review_is_led_to_one(alice, bob, page):
    move(new_game(alice, bob), Resign())
    assert "Play the computer" in page(alice)
    won_by(alice, bob)
    assert "Review your last game" in page(alice)


def test_the_chart_gathers_many_games_into_a_few_dots():
    chart = loss_chart([(200, 10)] * 1001 + [(50, 10)] * 1000)

    assert (len(chart.dots), chart.games_a_dot, chart.first, chart.last) == (40, 51, 20, 5)
    assert (chart.dots[0], chart.dots[-1]) == (("34.0", "8.0"), ("350.0", "101.0"))
    assert loss_chart([(0, 1), (0, 1)]).trend == "34.0,132.0 350.0,132.0"
