import re

import pytest
from django.urls import reverse

from core.refusals import Refused
from games.display.chat import chat_view
from games.display.lists import game_lists
from games.engine.levels import Level
from games.models import ChatMessage, Game
from games.rules.turns import Resign
from games.services import chat
from games.services.bots import bot_player
from players.services.blocks import block
from tests.games.tables import move, new_game, stored


@pytest.fixture
def post(game, client_for):
    def send(player, name, **data):
        return client_for(player, htmx=True).post(reverse(f"games:{name}", args=[game.pk]), data)

    return send


def seen_by(player, game):
    return chat_view(stored(game).seat_of(player))


def texts(player, game):
    return [line.text for line in seen_by(player, game).lines]


def test_a_message_is_unread_until_it_has_been_shown(game, alice, bob, post):
    post(alice, "chat_send", text="Good luck")
    shown = seen_by(bob, game).seen
    post(alice, "chat_send", text="You will need it")
    assert (seen_by(alice, game).unread, game_lists(bob).theirs[0].unread) == (0, 2)
    post(bob, "chat_read", seen=shown)
    assert seen_by(bob, game).unread == 1
    post(bob, "chat_read", seen=seen_by(bob, game).seen)
    post(bob, "chat_read", seen=shown)
    assert seen_by(bob, game).unread == 0


def test_a_refresh_sends_nothing_until_there_is_news(game, alice, bob, post, client_for):
    page = client_for(bob).get(game.get_absolute_url()).text
    shown = {"version": re.search(r'id="chat-state".*?"version" value="(\w+)"', page, re.S)[1]}
    url, client = reverse("games:chat", args=[game.pk]), client_for(bob, htmx=True)
    assert client.get(url, shown).status_code == 204
    post(alice, "chat_send", text="Hello")
    assert "Hello" in client.get(url, shown).text


def test_a_message_stays_text(game, alice, bob, post, client_for):
    post(alice, "chat_send", text="<script>{{ 7 }}</script> & 100%")
    page = client_for(bob).get(game.get_absolute_url()).text
    assert "&lt;script&gt;{{ 7 }}&lt;/script&gt; &amp; 100%" in page


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        (" two\r\nlines\t", "two lines"),
        ("a\u202eb\x07c", "abc"),
        ("👩\u200d💻 שלום", "👩\u200d💻 שלום"),
        ("🙂" * 500, "🙂" * 500),
    ],
    ids=["spaces", "controls", "emoji and Hebrew", "longest"],
)
def test_a_message_is_one_line_without_control_characters(game, alice, post, sent, kept):
    post(alice, "chat_send", text=sent)
    assert texts(alice, game) == [kept]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("", "Write a message first"),
        (" \u200b\u2060 ", "Write a message first"),
        ("x" * 501, "501 characters long, and the most allowed is 500"),
        ("a\0b", "NUL"),
    ],
    ids=["empty", "invisible", "long", "NUL"],
)
def test_a_bad_message_is_refused_with_the_reason(alice, post, text, refusal):
    assert refusal in post(alice, "chat_send", text=text).text
    assert not ChatMessage.objects.exists()


def test_messages_are_limited_in_rate_and_number(game, alice, post, time_machine, monkeypatch):
    time_machine.move_to(game.started_at, tick=False)
    for number in range(20):
        chat.send_message(game.pair[0], str(number))
    assert post(alice, "chat_send", text="one more").status_code == 429
    time_machine.shift(60)
    monkeypatch.setattr(chat, "MAX_MESSAGES", 20)
    assert "sent 20 messages in this game" in post(alice, "chat_send", text="one more").text


def test_a_retry_is_sent_once_but_the_same_words_can_be_said_again(game, alice, post):
    for _ in range(2):
        post(alice, "chat_send", text="ha", seen=0)
    post(alice, "chat_send", text="ha", seen=seen_by(alice, game).seen)
    assert texts(alice, game) == ["ha", "ha"]


def test_muting_hides_the_opponent_without_telling_them(game, alice, bob, post):
    post(alice, "chat_send", text="before")
    before = seen_by(alice, game)
    post(bob, "chat_mute", muted="yes")
    assert seen_by(alice, game) == before
    post(alice, "chat_send", text="after")
    assert (texts(bob, game), seen_by(bob, game).unread) == ([], 0)
    post(bob, "chat_mute", muted="no")
    assert texts(bob, game) == ["before", "after"]


def test_a_block_stops_the_chat_both_ways(alice, bob, post):
    block(bob, alice)
    assert post(alice, "chat_send", text="hi").text == "You cannot write to bob."
    assert post(bob, "chat_send", text="hi").text == "You cannot write to alice."


def test_a_bot_cannot_be_written_to(alice):
    game = new_game(alice, bot_player(Level(1)))
    with pytest.raises(Refused, match="cannot write"):
        chat.send_message(game.pair[0], "hi")


def test_an_outsider_can_neither_read_nor_write(game, outsider, post, client_for):
    assert client_for(outsider).get(reverse("games:chat", args=[game.pk])).status_code == 404
    for name in ("chat_send", "chat_read", "chat_mute", "report"):
        assert post(outsider, name, text="hi", seen=0).status_code == 404


def test_chat_goes_on_after_the_end_and_is_never_shared(game, alice, bob, post, client):
    move(game, Resign())
    post(alice, "chat_send", text="between us")
    assert texts(bob, game) == ["between us"]
    Game.objects.update(share_token="token")
    for name in ("shared_replay", "shared_download", "shared_bag"):
        reply = client.get(reverse(f"games:{name}", args=["token"]))
        assert reply.status_code == 200
        assert "between us" not in reply.text
