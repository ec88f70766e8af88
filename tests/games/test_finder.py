import re
import unicodedata
from html import unescape
from urllib.parse import parse_qsl

import pytest
from django.utils.html import strip_tags
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.limits import Limit
from games.finder import views
from games.services import finding
from tests.editions import change_words
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph
from words.services.revising import install_list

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
    monkeypatch.setattr(finding, "SEARCHES", Limit("finder", count=2, seconds=10**9))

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


def offers(html):
    """The other readings on offer, as the query of each."""
    links = re.findall(r'href="\?([^"#]*)#\w+">(Read [^<]*)', html)
    return {offer: dict(parse_qsl(query)) for query, offer in links}


def as_read(html):
    rows = re.findall(r"as read:</span>(.*?)</p>", html, re.DOTALL)
    return [" ".join(strip_tags(row).split()) for row in rows]


def test_a_spanish_rack_is_shown_as_read_and_can_be_read_the_other_way(client):
    first = page(client, dictionary="es", letters="AORRSTE")
    second = page(client, **offers(first)["Read RR as two tiles"])

    assert (as_read(first), as_read(second)) == (["A O RR S T E"], ["A O R R S T E"])
    assert "ARRESTO" in words(first)
    assert "ARRESTO" not in words(second)
    assert found(second)[0][1] > 40
    assert offers(second)["Read RR as one tile"]["letters"] == "AORRSTE"


@pytest.mark.parametrize(
    ("path", "field", "text", "offer", "other"),
    [
        ("/finder/", "board_letters", "ch", "Read CH as two tiles", "C H"),
        ("/finder/", "pattern", "?l l*", "Read LL as one tile", "?LL*"),
        ("/finder/", "letters", "RRRRA", "Read every letter as a tile", "R R R RA"),
        ("/finder/board/", "letters", "LLAVE?", "Read LL as two tiles", "L LAVE?"),
    ],
)
def test_every_field_offers_its_other_reading(client, path, field, text, offer, other):
    html = page(client, path, **{"dictionary": "es", "letters": "AO", field: text})

    assert offers(html)[offer][field] == other


def test_a_reading_that_overfills_the_rack_is_not_offered(client):
    assert not offers(page(client, dictionary="es", letters="AORRSTEN"))


def test_respelled_letters_are_shown_as_read(client):
    assert as_read(page(client, dictionary="de", letters="ließ")) == ["L I E S S"]
    assert as_read(page(client, dictionary="de", letters="bär")) == []


def test_a_pattern_alone_searches_the_dictionary(client, tiny):
    assert words(page(client, letters="", pattern="?A*T*")) == ["CATS", "TACT", "CAT"]


@pytest.mark.parametrize(
    ("path", "query", "need"),
    [
        ("/finder/", {"letters": " , "}, "on your rack, or give a pattern"),
        ("/finder/", {"board_letters": "A"}, "on your rack to find plays"),
        ("/finder/", {"pattern": "*", "dictionary": "en-us"}, "Give more of its letters"),
        ("/finder/board/", {"board": rows(r8=".......CAT")}, "on your rack to find plays"),
    ],
)
def test_a_search_that_lacks_something_says_what(client, tiny, path, query, need):
    assert need in page(client, path, **query)
    assert "note-error" not in page(client, path)


def test_a_long_list_goes_on_over_pages(client):
    query = {"dictionary": "en-us", "pattern": "Q*"}
    first, last = page(client, **query), page(client, **query, page=99)

    assert "page=2#found" in first
    assert words(last)
    assert not set(words(first)) & set(words(last))


@pytest.mark.parametrize(
    ("query", "flagged"),
    [
        ({"board": rows(r8=".......WAT"), "dictionary": "sv"}, [112]),
        ({"board": rows(r8=".......CÅT")}, [113]),
        ({"board": rows(r8=".......CAT", r1="." * 16)}, list(range(15))),
        ({"board": rows(r8=".......AT", r1="A")}, [0]),
        ({"board": rows(r8=".......ZAZ")}, [112, 114]),
        ({"board": rows(r8=".......CAT"), "layout": rows(r1=".x")}, [1]),
    ],
)
def test_a_faulty_board_is_kept_with_the_fault_flagged(client, tiny, query, flagged):
    response = client.get("/finder/board/", {"dictionary": "tiny", "letters": "S"} | query)

    assert len(response.context["setup"]["tiles"]) == 3
    assert sorted(response.context["setup"]["flagged"]) == flagged


def test_a_broad_search_is_limited_by_its_work(client, monkeypatch):
    monkeypatch.setattr(finding, "WORK", Limit("finder-work", count=10, seconds=10**9))
    query = {"letters": "aeirs??", "board_letters": "etnrs", "dictionary": "sv"}

    assert len(found(page(client, **query))) == views.MOST_WORDS
    assert client.get("/finder/", query).status_code == 429
    assert client.get("/finder/", {"letters": "AT"}).status_code == 200


def test_no_search_costs_more_than_a_sender_can_pay(client, monkeypatch):
    monkeypatch.setattr(finding, "WORK", Limit("finder-work", count=1, seconds=10**9))
    monkeypatch.setattr(finding, "_MOST_CHARGED", 1)

    assert found(page(client, dictionary="en-us", letters="AERST??", board_letters="I"))
