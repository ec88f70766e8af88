"""When one of these fails, run scripts/translations and do what it says."""

import shutil
from importlib.resources import files

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

from scripts.catalogues import BORROWED, catalogues, marked_texts, problems, read, updated
from tests.conftest import go_without

each_catalogue = pytest.mark.parametrize("path", catalogues().values(), ids=catalogues())


@pytest.fixture(scope="module")
def texts():
    if not shutil.which("xgettext"):
        go_without("Finding the marked texts needs GNU gettext")
    return marked_texts()


def catalogue_of(*entries):
    catalogue = polib.POFile()
    catalogue.extend(entries)
    return catalogue


def test_every_language_on_offer_has_a_catalogue():
    assert {to_locale(code) for code, _name in settings.LANGUAGES} == {"en", *catalogues()}


@each_catalogue
def test_every_marked_text_is_translated(path, texts):
    left = list(problems(read(path), texts))
    assert not left, "\n".join(["Run scripts/translations.", *left])


@each_catalogue
def test_the_compiled_catalogue_is_current(path):
    current = path.with_suffix(".mo").read_bytes() == read(path).to_binary()
    assert current, "Run scripts/translations."


def test_the_libraries_still_use_the_texts_that_we_translate_for_them():
    theirs = read(files("allauth") / "locale/nl/LC_MESSAGES/django.po")
    assert [text.msgid for text in read(BORROWED) if not theirs.find(text.msgid)] == []


@pytest.mark.parametrize(
    ("english", "entry", "fault"),
    [
        ("Pass", {"msgid": "Swap", "msgstr": "Byt"}, "missing"),
        ("Pass", {"msgstr": "Passa", "msgctxt": "another sense"}, "missing"),
        ("Pass", {"msgstr": " "}, "untranslated"),
        ("Pass", {"msgstr": "Passa", "flags": ["fuzzy"]}, "fuzzy"),
        ("Pass", {"msgstr": '"Passa"'}, "other placeholders"),
        ("%(name)s won", {"msgstr": "%(namn)s vann"}, "other placeholders"),
        ("%(rate)s%% won", {"msgstr": "%(rate)s % vann"}, "other placeholders"),
        ("No {letter}", {"msgstr": "Inget {bokstav}"}, "other placeholders"),
        ("<b>Grey.</b>", {"msgstr": "<b>Grå."}, "other placeholders"),
    ],
)
def test_a_faulty_entry_is_named(english, entry, fault):
    catalogue = catalogue_of(polib.POEntry(**{"msgid": english} | entry))
    assert next(problems(catalogue, [polib.POEntry(msgid=english)])) == f"{fault}: {english!r}"


@pytest.mark.parametrize(
    ("forms", "sound"),
    [
        (["En dag", "%(n)s dagar"], True),
        (["%(n)s dag", "%(n)s dagar"], True),
        (["En dag", "Dagar"], False),
        (["%(n)s dag"], False),
    ],
)
def test_only_a_singular_may_leave_its_number_out(forms, sound):
    entry = polib.POEntry(
        msgid="One day", msgid_plural="%(n)s days", msgstr_plural=dict(enumerate(forms))
    )
    assert (not list(problems(catalogue_of(entry), [entry]))) is sound


def test_an_update_puts_new_and_reworded_texts_first_and_drops_unused_ones():
    pairs = {"Board": "Bräde", "Swap tiles": "Byt brickor", "Zoom": "Zooma"}
    old = catalogue_of(*(polib.POEntry(msgid=key, msgstr=text) for key, text in pairs.items()))
    new = updated(old, [polib.POEntry(msgid=text) for text in ("Board", "Swap the tiles", "Pass")])
    assert [(entry.msgid, entry.msgstr, entry.fuzzy) for entry in new] == [
        ("Pass", "", False),
        ("Swap the tiles", "Byt brickor", True),
        ("Board", "Bräde", False),
    ]


@each_catalogue
def test_no_translation_adds_that_the_words_are_english(path):
    """Every game's texts also serve its other languages."""
    adding = [one for one in read(path) if "engels" in one.msgstr.lower()]
    assert adding
    assert [one.msgid for one in adding if "English" not in one.msgid] == []
