import re
import unicodedata
from html import unescape

import pytest
from django.utils.html import strip_tags
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.finder import views
from players.limits import Limit
from words.alphabets import ALPHABETS
from words.editions import change_words, install_list
from words.graph import WordGraph

pytestmark = pytest.mark.django_db


@pytest.fixture
def tiny():
    words = ["at", "cat", "cats", "scat", "zax", "acts", "tact"]
    install_list("tiny", WordGraph.build(ALPHABETS["en"], words))


def page(client, path="/finder/", **query):
    response = client.get(path, {"dictionary": "tiny"} | query)
    assert response.status_code == 200
    return unescape(response.content.decode())


def found(html):
    """The words listed, in order, as (markup, points)."""
    rows = re.findall(r'<b class="spelled">(.*?)</b>.*?-points"[^>]*>(\d+)<', html, re.DOTALL)
    return [(word, int(points)) for word, points in rows]


def words(html):
    return [strip_tags(word) for word, _ in found(html)]


def rows(**filled):
    """A board's text, with row 8 given as r8, and so on."""
    return "\n".join(filled.get(f"r{row}", "").ljust(15, ".") for row in range(1, 16))


@pytest.mark.parametrize("letters", ["xa?", "XA*", " x, a ? "])
def test_a_guest_finds_words_with_the_blank_marked_and_worth_nothing(client, tiny, letters):
    assert found(page(client, letters=letters)) == [("<mark>Z</mark>AX", 9), ("A<mark>T</mark>", 1)]


def test_words_are_sorted_by_score_or_by_length(client, tiny):
    assert words(page(client, letters="ZAXCTS"))[:2] == ["ZAX", "ACTS"]
    assert words(page(client, letters="ZAXCTS", sort="length"))[2:] == ["SCAT", "ZAX", "CAT", "AT"]


def test_every_way_to_narrow_a_search_is_in_its_address(client, tiny):
    assert found(page(client, letters="CAT", board_letters="s", end="s", pattern="c*")) == [
        ("CAT<u>S</u>", 7)
    ]
    assert words(page(client, letters="CATS", start="a", length=4)) == ["ACTS"]


def test_the_finder_follows_the_edition_that_new_games_get(client, tiny):
    change_words("tiny", add=["TA"], remove=["AT"])

    assert words(page(client, letters="AT")) == ["TA"]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_spanish_tiles_are_read_in_either_unicode_form(client, form):
    html = page(client, dictionary="es", letters=unicodedata.normalize(form, "añochoa"))

    assert {"AÑO", "OCHO"} <= set(words(html))


def test_a_long_list_is_cut_and_says_so(client):
    html = page(client, dictionary="en-us", letters="AEIRS??")

    assert len(found(html)) == views.MOST_WORDS
    assert f"These are the first {views.MOST_WORDS}." in html


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"letters": "ABCDEFGH"}, "at most 7 tiles, and this one has 8"),
        ({"letters": "A???"}, "3 blanks here, but a game has only 2"),
        ({"letters": "ZZA"}, "2 Z tiles here, but a game has only 1"),
        ({"letters": "AB3"}, "no tile “3”"),
        ({"letters": "WOK", "dictionary": "es"}, "no tile “W”"),
        ({"letters": "A" * 5000}, "at most 40 characters"),
        ({"letters": "AT", "board_letters": "ABCDEFGHI"}, "at most 8 board letters"),
        ({"letters": "AERST??", "board_letters": "INODLAEC", "dictionary": "es"}, "too many words"),
        ({"letters": "AT", "pattern": "[a-z]"}, "no tile “[”"),
        ({"letters": "AT", "length": "9" * 30}, "less than or equal to 15"),
        ({"letters": "AT", "dictionary": "xx"}, "xx is not one of the available choices"),
    ],
)
def test_an_impossible_search_names_its_cause(client, tiny, query, cause):
    html = page(client, **query)

    assert cause in html
    assert not found(html)


def test_the_best_play_is_drawn_on_the_board_and_another_can_be_chosen(client, tiny):
    query = {"letters": "S", "board": rows(r8=".......cAT")}

    first = page(client, "/finder/board/", **query)
    second = page(client, "/finder/board/", **query, play=2)

    assert found(first) == [("S<u>C</u><u>A</u><u>T</u>", 3), ("<u>C</u><u>A</u><u>T</u>S", 3)]
    assert re.findall(r'class="marked" aria-label="(\w+), S', first + second) == ["G8", "K8"]


def test_my_own_bonus_squares_count(client, tiny):
    query = {"letters": "S", "board": rows(r8=".......CAT"), "layout": rows(r8="..........T")}

    assert found(page(client, "/finder/board/", **query))[0] == ("<u>C</u><u>A</u><u>T</u>S", 21)


def test_a_board_is_read_as_editors_save_it(client):
    text = "\ufeff" + rows(r8=".......O[ch]O.....").replace("\n", " \r\n") + "\r\n\r\n"

    html = page(client, "/finder/board/", dictionary="es", letters="S", board=text)

    assert ("<u>O</u><u>CH</u><u>O</u>S", 3) in found(html)


def test_a_word_from_another_dictionary_only_gets_a_warning(client, tiny):
    html = page(client, "/finder/board/", letters="T", board=rows(r8=".......QA"))

    assert "QA is on the board but not in this dictionary" in html
    assert words(html) == ["AT"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"board": "CAT"}, "15 rows, and this one has 1"),
        ({"board": rows(r3="." * 16)}, "row 3 has 16"),
        ({"board": rows(r8=".......A7")}, "“7” on I8 is not a tile"),
        ({"board": rows(r1="CAT")}, "must cover the star"),
        ({"board": rows(r8=".......A")}, "needs at least two tiles"),
        ({"board": rows(r8=".......AT", r10="AT")}, "A10 is not joined"),
        ({"board": rows(r8=".......ZAX"), "letters": "Z"}, "2 Z tiles here"),
        ({"board": rows(r8=".......cat")}, "3 blanks here"),
        ({"layout": rows(r2="x")}, "“x” on A2 is not a bonus square"),
        ({"board": "." * 5000}, "at most 1000 characters"),
    ],
)
def test_an_impossible_board_names_its_cause(client, tiny, query, cause):
    html = page(client, "/finder/board/", **{"letters": "AT"} | query)

    assert cause in html
    assert not found(html)


@pytest.mark.parametrize("path", ["/finder/", "/finder/board/"])
def test_searches_are_limited_but_the_empty_page_is_not(client, monkeypatch, path):
    monkeypatch.setattr(views, "SEARCHES", Limit("finder", count=2, seconds=10**9))

    statuses = [client.get(path, {"letters": "AT"}).status_code for _ in range(3)]

    assert statuses == [200, 200, 429]
    assert client.get(path).status_code == 200


FIELDS = [
    "letters",
    "board_letters",
    "pattern",
    "start",
    "end",
    "length",
    "board",
    "layout",
    "play",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(st.sampled_from(FIELDS), st.text("AT?*[]. ßİ\u0301\n", max_size=5) | st.text())
)
def test_no_text_breaks_a_search(client, query):
    for path in ("/finder/", "/finder/board/"):
        assert client.get(path, {"letters": "AT"} | query).status_code < 500


def test_each_example_in_the_guide_finds_words(client):
    guide = unescape(client.get("/finder/guide/").content.decode())
    links = re.findall(r'href="(/finder/\?letters[^"#]+)', guide)

    assert len(links) == 4
    assert all(found(client.get(link).content.decode()) for link in links)
    assert "Mind what you keep" in page(client, "/finder/strategy/")
