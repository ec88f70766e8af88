import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains

from words.models import BlockedWord, Proposal
from words.queries.blocklist import blocked_words
from words.queries.editions import current_edition, graph_of
from words.services import proposals

QUEUE = "/admin/words/proposal/"


@pytest.fixture
def send(client_for, tiny):
    def post(player, page, word, **fields):
        data = {"word": word, "dictionary": "tiny"} | fields
        return client_for(player).post(f"/words/{page}", data)

    return post


def act(client, action, *words):
    ids = [Proposal.objects.filter(word=word).earliest("pk").pk for word in words]
    return client.post(QUEUE, {"action": action, "_selected_action": ids})


def current_words():
    return ["".join(word) for word in graph_of(current_edition("tiny").pk)]


def test_accepted_words_make_one_new_edition(send, alice, bob, editor, client_for, tiny):
    send(alice, "suggest/", "émeu")
    send(bob, "suggest/", "EMEU")
    send(bob, "report/", "dog")
    send(bob, "suggest/", "elk")
    act(client_for(editor), "accept", "EMEU", "DOG")
    assert current_words() == ["CAT", "CATS", "EMEU"]
    assert tiny.dictionary.editions.count() == 2
    assert [row.word for row in Proposal.objects.filter(status="open")] == ["ELK"]
    assertContains(client_for(alice).get("/words/"), "Accepted")


def test_a_declined_word_stays_out_even_if_a_stale_page_accepts_it(send, alice, editor, client_for):
    send(alice, "suggest/", "elk")
    act(client_for(editor), "decline", "ELK")
    act(client_for(editor), "accept", "ELK")
    assert "ELK" not in current_words()
    assert Proposal.objects.values_list("status", "decided_by").get() == ("declined", editor.pk)


def test_only_editors_decide(send, alice, make_player, client_for):
    send(alice, "suggest/", "elk")
    act(client_for(alice), "accept", "ELK")
    assert act(client_for(make_player("staff", is_staff=True)), "accept", "ELK").status_code == 403
    assert Proposal.objects.get().status == "open"


def test_sending_a_word_twice_queues_it_once(send, alice):
    send(alice, "suggest/", "elk", reason="a deer")
    send(alice, "suggest/", "ELK")
    assert Proposal.objects.get().reason == "a deer"


@pytest.mark.parametrize(
    ("page", "word", "fields", "message"),
    [
        ("suggest/", "cat", {}, "CAT is already in Tiny"),
        ("report/", "elk", {}, "ELK is not in Tiny"),
        ("suggest/", "a", {}, "2 to 15 tiles"),
        ("suggest/", "a" * 16, {}, "2 to 15 tiles"),
        ("suggest/", "øl", {}, "cannot spell"),
        ("suggest/", "", {}, "required"),
        ("suggest/", "elk", {"dictionary": "klingon"}, "valid choice"),
        ("suggest/", "elk", {"reason": "x" * 301}, "at most 300"),
    ],
)
def test_a_pointless_proposal_is_refused_with_its_reason(send, alice, page, word, fields, message):
    assertContains(send(alice, page, word, **fields), message)
    assert not Proposal.objects.exists()


def test_one_player_cannot_flood_the_queue(send, alice, bob, monkeypatch):
    monkeypatch.setattr(proposals, "_MOST_WAITING", 1)
    send(alice, "suggest/", "elk")
    assertContains(send(alice, "suggest/", "emu"), "waiting")
    assert send(bob, "suggest/", "emu").status_code == 302


@pytest.mark.parametrize(
    ("back", "url"),
    [("/wordif/", "/wordif/"), ("//example.org/", "/words/"), ("javascript:1", "/words/")],
)
def test_the_way_back_stays_on_the_site(send, alice, back, url):
    assert send(alice, f"suggest/?next={back}", "elk").url == url


def test_a_guest_signs_in_first(client, db):
    assert client.get("/words/suggest/?word=ELK").url.startswith("/accounts/login/")


def test_the_queue_shows_what_waits_in_constant_queries(send, alice, bob, editor, client_for):
    client = client_for(editor)

    def queue():
        with CaptureQueriesContext(connection) as queries:
            rows = client.get(QUEUE, follow=True).context["cl"].result_list
        return [(row.word, row.asking) for row in rows], len(queries)

    send(alice, "suggest/", "eel")
    act(client, "decline", "EEL")
    send(alice, "suggest/", "elk")
    queue()
    _, cost = queue()
    send(bob, "suggest/", "elk")
    send(bob, "suggest/", "emu")
    assert queue() == ([("ELK", 2), ("ELK", 2), ("EMU", 1)], cost)


@pytest.mark.parametrize("model", ["dictionary", "edition", "blockedword"])
def test_editors_see_the_other_admin_pages(client_for, editor, model):
    assert client_for(editor).get(f"/admin/words/{model}/").status_code == 200


def test_a_blocked_word_is_stored_as_its_tiles_spell_it(client_for, editor):
    def block(word):
        data = {"language": "en", "word": word, "blocked": "on"}
        return client_for(editor).post("/admin/words/blockedword/add/", data)

    block("café")
    assert "CAFE" in blocked_words("en")
    assertContains(block("cafe"), "already exists")
    assertContains(block("two words"), "cannot spell")
    assert BlockedWord.objects.count() == 1
