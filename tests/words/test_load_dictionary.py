import gzip
import unicodedata

import pytest
from django.core.management import CommandError

from tests.commands import run
from words.importing import word_lists
from words.models import Dictionary, Edition, WordList
from words.queries.editions import current_edition, graph_of

pytestmark = pytest.mark.django_db

WORDS = ["AAMU", "AUTO", "HYVÄ", "KISSA", "KOIRA", "PÖYTÄ", "YÖ"]
UPPER = "\n".join(WORDS) + "\n"
LOWER = UPPER.lower()
UNSORTED = "\n".join(LOWER.split()[::-1])


def defined(pattern, words=WORDS):
    return "".join(pattern.format(word) + "\n" for word in words)


@pytest.fixture
def load(tmp_path):
    def load_file(content, *options, code="fi", tiles="fi"):
        path = tmp_path / "list.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return run("load_dictionary", code, str(path), "--tiles", tiles, *options)

    return load_file


SHAPES = {
    **{name: LOWER.encode(name) for name in ["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-32"]},
    "utf-16 big-endian": ("\ufeff" + UPPER).encode("utf-16-be"),
    "decomposed": unicodedata.normalize("NFD", LOWER),
    "crlf": UPPER.replace("\n", "\r\n"),
    "cr": UPPER.replace("\n", "\r"),
    "padded": defined("  {} \n"),
    "capitalised": UPPER.title(),
    "comment": "# talo\n" + LOWER,
    "title": "Suomen sanat 2024\n" + UPPER,
    "title of one word": "Sanalista\n" + UNSORTED,
    "title like a definition": "KOTUS word list\n" + UNSORTED.upper(),
    "title and gap": "sanalista\n\n" + LOWER,
    "two title lines": "Sanat\nKotus, 2024\n\n" + defined("{}\ta thing [n]"),
    "definition after a tab": defined("{}\ta thing, of a kind"),
    "definition after a space": defined("{} a thing [n -S]"),
    "definition after a dash": defined("{} - a thing").lower(),
    "definition in lower case": defined("{} a thing", UNSORTED.split()),
    "one definition": UPPER.replace("AAMU", "AAMU the morning"),
    "new words marked": defined("{}#"),
    "spreadsheet": "word;meaning;\n" + defined('"{}";"a thing";').lower(),
    "line break in a cell": "word,meaning\n" + defined('{},"some\nthing\nelse"'),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_file_gives_the_same_words(load, shape):
    load(SHAPES[shape])
    assert run("export_words", "fi") == UPPER


def test_a_title_that_looks_like_a_word_is_known_by_its_place_in_a_sorted_list(load):
    words = [first + second for first in "ABCD" for second in "ADEIKLOSTU"]
    load("\n".join(["SANALISTA", *words]))
    assert run("export_words", "fi").split() == words


def test_a_short_unsorted_list_keeps_its_first_word(load):
    load("talo\naamu\nauto\nkissa\nkoira\n")
    assert "TALO" in run("export_words", "fi")


def test_each_skipped_line_is_reported_with_its_reason(load):
    report = load("Sanalista 2024\n" + LOWER + "AUTO\nice cream\nwatti\nö\ncafé\nOulu\n")
    assert report.splitlines() == [
        *["Skipped 1 (title or comment):", "  line 1: 'Sanalista 2024'"],
        *["Skipped 1 (repeated):", "  line 9: 'AUTO'"],
        *["Skipped 1 (more than one word):", "  line 10: 'ice cream'"],
        *["Skipped 1 (characters that have no tile):", "  line 11: 'watti'"],
        *["Skipped 1 (not 2 to 15 tiles long):", "  line 12: 'ö'"],
        *["Respelled 1 (accented letters that have no tile):", "  line 13: 'café'"],
        *["Kept 1 (capitalised, so perhaps names):", "  line 14: 'Oulu'"],
        "Loaded 9 words as fi.",
    ]


BAD = {
    "no words": b"",
    "mixes encodings": LOWER[:15].encode() + LOWER[15:].encode("latin-1"),
    "name its encoding": UPPER.encode("utf-16-le"),
    "packed": gzip.compress(LOWER.encode()),
    "not a text file": bytes(range(256)),
    "cut short": UPPER.encode("utf-16")[:-1],
    "--encoding": LOWER.encode("mac-roman"),
    "have no tile": "кот\nпёс\nдом\n",
    "several words": "aamu auto kissa\nkoira talo vene\n",
    "more than one word": "It sat on\nthe mat. Then it left\nthe room.\nIt was\nthe end.\n",
    "limit of 100": "aamu\n" * 101,
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_names_its_fault_and_changes_nothing(load, cause, monkeypatch):
    monkeypatch.setattr(word_lists, "_MOST_LINES", 100)
    load("talo\nvene\n")
    before = Edition.objects.count(), WordList.objects.count()
    with pytest.raises(CommandError, match=cause):
        load(BAD[cause])
    assert run("export_words", "fi") == "TALO\nVENE\n"
    assert (Edition.objects.count(), WordList.objects.count()) == before


def test_a_named_encoding_is_used(load):
    load(LOWER.encode("mac-roman"), "--encoding", "mac-roman")
    assert run("export_words", "fi") == UPPER
    with pytest.raises(CommandError, match="no text encoding called klingon"):
        load(LOWER, "--encoding", "klingon")


def test_a_second_load_is_a_new_edition_under_the_same_name(load):
    load("talo\n", "--name", "Suomi")
    first = current_edition("fi")
    load("vene\n")
    assert list(graph_of(first.pk)) == [tuple("TALO")]
    assert run("export_words", "fi") == "VENE\n"
    assert Dictionary.objects.get(code="fi").name == "Suomi"


def test_a_dictionary_keeps_its_tiles(load):
    with pytest.raises(CommandError, match="tiles of en, not fi"):
        load(LOWER, code="en-us")


def test_a_dry_run_changes_nothing(load):
    assert "Read 7 words" in load(LOWER, "--dry-run", code="sanat")
    with pytest.raises(CommandError, match="Try en-us, en-intl"):
        run("export_words", "sanat")


def test_an_export_with_two_character_tiles_loads_again(load):
    load("año\nchurro\nllave\n", code="club", tiles="es")
    load(run("export_words", "club"), code="copy", tiles="es")
    assert ("CH", "U", "RR", "O") in graph_of(current_edition("copy").pk)


def test_a_missing_file_and_a_bad_code_are_named(load, tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        run("load_dictionary", "fi", str(tmp_path / "absent"), "--tiles", "fi")
    with pytest.raises(CommandError, match="CODE takes"):
        load(LOWER, code="../fi")
