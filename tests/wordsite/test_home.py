from datetime import timedelta

from games.models import Terms
from games.rules.turns import Pass
from games.services.invitations import invite
from tests.games.tables import move, new_game
from tests.puzzles.notation import LOSS, WIN
from tests.puzzles.playing import at, day, play, publish
from words.queries.editions import current_edition


def test_a_visitor_is_one_tap_from_todays_puzzle(client, db):
    page = client.get("/").text
    assert 'href="/wordif/">Play today’s puzzle' in page
    assert "not affiliated" in page


def test_a_visitor_is_offered_the_position_of_the_day_where_guests_may_play(client, db, settings):
    assert 'href="/training/daily/">Position of the day' in client.get("/").text
    settings.GUEST_PLAY = False
    assert "Position of the day" not in client.get("/").text


def test_a_player_sees_only_what_needs_them(alice, bob, outsider, client_for):
    mine, theirs = new_game(alice, bob), new_game(bob, alice)
    invite(outsider, alice, Terms(current_edition("en-us").dictionary))
    reply = client_for(alice).get("/")
    assert mine.get_absolute_url() in reply.text
    assert theirs.get_absolute_url() not in reply.text
    assert "outsider" in reply.text

    refresh = client_for(alice, htmx=True)
    seen = {"version": reply.context["version"]}
    assert refresh.get("/", seen).status_code == 204
    move(theirs, Pass())
    assert theirs.get_absolute_url() in refresh.get("/", seen).text


def test_todays_puzzle_shows_the_streak_and_never_the_hidden_word(alice, client_for, travel):
    publish(day(0), day(1))
    travel(at(0))
    client = client_for(alice)
    play(alice, WIN)
    assert "Solved with 1,640 points" in client.get("/").text
    travel(timedelta(days=1))
    assert "1 day in a row" in client.get("/").text
    play(alice, LOSS)
    page = client.get("/").text
    assert "Play on or reveal the word" in page
    assert page.count('class="tile open"></span>') == 5
